import type { Point } from '../../../shared/events.js';
import type { CommandContext } from '../../host/commands.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import type { System } from '../../scene/scene.js';

const matrix = new Matrix();

class Anchors implements System {
  readonly checks = new Set<() => void>();

  afterDraw(): void {
    for (const check of this.checks) check();
  }
}

const showsWithAncestors = (node: Node | null): boolean =>
  !node || (node.shows && showsWithAncestors(node.parent));

/** Keeps the page told of where a sprite's anchor is on the stage, or with null that it cannot be seen there. */
export function watchAnchor({ node, scene, signal, progress }: CommandContext<Point | null>): Promise<void> {
  const { checks } = scene.system(Anchors);
  let told: Point | null = null;
  return new Promise((resolve) => {
    const stop = (): void => {
      checks.delete(check);
      resolve();
    };
    const check = (): void => {
      if (node.destroyed) {
        stop();
        return;
      }
      const { x, y } = stageMatrix(node, matrix);
      const isSeen =
        node.scene && showsWithAncestors(node) && x >= 0 && y >= 0 && x <= scene.width && y <= scene.height;
      if (isSeen ? x === told?.x && y === told.y : !told) return;
      told = isSeen ? { x, y } : null;
      progress(told);
    };
    checks.add(check);
    signal.addEventListener('abort', stop);
    scene.prepareQuery();
    check();
  });
}

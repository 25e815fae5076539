import type { Prop } from '../../../shared/props.js';
import { propOf } from '../../../shared/props.js';
import type { CommandContext } from '../../host/commands.js';
import { features } from '../../registry/registry.js';
import { Matrix } from '../../scene/matrix.js';
import { stageMatrix } from '../../scene/placement.js';
import { readProp } from '../../scene/props.js';
import type { System } from '../../scene/scene.js';

const matrix = new Matrix();

/** Runs the checks of a scene's watches after each of its draws. */
class Watches implements System {
  readonly checks = new Set<() => void>();

  afterDraw(): void {
    this.checks.forEach(call);
  }
}

const call = (check: () => void): void => check();

/** Tells the page chosen props of a sprite when they change, at most once in each `interval`. */
export function watch(
  context: CommandContext<Record<string, unknown>>,
  names: readonly string[],
  interval: number,
): Promise<void> {
  const { node, scene, signal, progress } = context;
  const props = names.map((name) => (name === 'stageX' || name === 'stageY' ? name : propOf(name)));
  const told: unknown[] = [];
  let resting = false;

  const read = (prop: Prop | string): unknown =>
    typeof prop === 'string'
      ? stageMatrix(node, matrix)[prop === 'stageX' ? 'x' : 'y']
      : readProp(node, prop);

  /** What a feature reads out is a new copy each time. */
  const identityOf = (prop: Prop | string): unknown =>
    typeof prop !== 'string' && features.propHandlers[prop.index]?.read
      ? node.extras[prop.name as 'line']
      : read(prop);

  return new Promise((resolve) => {
    const check = (): void => {
      if (node.destroyed || signal.aborted) {
        stop();
        return;
      }
      if (resting) return;
      let changed = false;
      for (let i = 0; i < props.length; i++) {
        const value = identityOf(props[i]);
        changed ||= value !== told[i];
        told[i] = value;
      }
      if (!changed) return;
      progress(Object.fromEntries(names.map((name, i) => [name, read(props[i])])));
      if (interval === 0) return;
      // The check after the rest reports the last change, even if the stage has gone idle by then.
      resting = true;
      setTimeout(() => {
        resting = false;
        check();
      }, interval);
    };
    const stop = (): void => {
      scene.system(Watches).checks.delete(check);
      resolve();
    };
    scene.system(Watches).checks.add(check);
    signal.addEventListener('abort', stop);
    check();
  });
}

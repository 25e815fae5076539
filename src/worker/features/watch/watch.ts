import type { Prop } from '../../../shared/props.js';
import { propOf } from '../../../shared/props.js';
import type { CommandContext } from '../../host/commands.js';
import { Matrix } from '../../scene/matrix.js';
import { stageMatrix } from '../../scene/placement.js';
import { readProp } from '../../scene/props.js';
import type { System } from '../../scene/scene.js';

const matrix = new Matrix();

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

  return new Promise((resolve) => {
    const check = (): void => {
      if (node.destroyed || signal.aborted) {
        // Not now, since the systems may be being walked.
        queueMicrotask(stop);
        return;
      }
      if (resting) return;
      let changed = false;
      for (let i = 0; i < props.length; i++) {
        const value = read(props[i]);
        changed ||= value !== told[i];
        told[i] = value;
      }
      if (!changed) return;
      progress(Object.fromEntries(names.map((name, i) => [name, told[i]])));
      if (interval === 0) return;
      // The check after the rest reports the last change, even if the stage has gone idle by then.
      resting = true;
      setTimeout(() => {
        resting = false;
        check();
      }, interval);
    };
    const system: System = { afterDraw: check };
    const stop = (): void => {
      const at = scene.systems.indexOf(system);
      if (at >= 0) scene.systems.splice(at, 1);
      resolve();
    };
    scene.systems.push(system);
    signal.addEventListener('abort', stop);
    check();
  });
}

import type { Prop } from '../../../shared/props.js';
import { PROPS_BY_NAME } from '../../../shared/props.js';
import type { CommandContext } from '../../host/commands.js';
import { features } from '../../registry/registry.js';
import { Matrix } from '../../scene/matrix.js';
import { stageMatrix } from '../../scene/placement.js';
import { readProp } from '../../scene/props.js';
import type { System } from '../../scene/scene.js';
import { readField } from './fields.js';

const matrix = new Matrix();

/** Runs the checks of a scene's watches after each of its draws. */
export class Watches implements System {
  readonly checks = new Set<() => void>();
  /** Those of them that read a class's fields, which can change with no draw. */
  readonly fieldChecks = new Set<() => void>();

  checkFields(): void {
    this.fieldChecks.forEach(call);
  }

  afterActions(): void {
    this.checkFields();
  }

  afterDraw(): void {
    this.checks.forEach(call);
  }
}

const isField = (prop: Prop | string): boolean =>
  typeof prop === 'string' && prop !== 'stageX' && prop !== 'stageY';
const call = (check: () => void): void => check();

/** Tells the page chosen props and fields of a sprite when they change, at most once in each `interval`. */
export function watch(
  context: CommandContext<Record<string, unknown>>,
  names: readonly string[],
  interval: number,
): Promise<void> {
  const { node, scene, signal, progress } = context;
  const props = names.map((name) => PROPS_BY_NAME.get(name) ?? name);
  const watches = scene.system(Watches);
  const told: unknown[] = [];
  let resting = false;

  const read = (prop: Prop | string): unknown => {
    if (typeof prop !== 'string') return readProp(node, prop);
    return isField(prop) ? readField(node, prop) : stageMatrix(node, matrix)[prop === 'stageX' ? 'x' : 'y'];
  };

  /** What a feature reads out is a new copy each time. */
  const identityOf = (prop: Prop | string): unknown =>
    typeof prop !== 'string' && features.propHandlers[prop.index]?.read
      ? node.extras[prop.name as 'line']
      : read(prop);

  return new Promise((resolve, reject) => {
    const check = (): void => {
      try {
        if (node.destroyed || signal.aborted) stop();
        else if (!resting) tell();
      } catch (error) {
        reject(error);
        stop();
      }
    };
    const tell = (): void => {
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
      watches.checks.delete(check);
      watches.fieldChecks.delete(check);
      resolve();
    };
    watches.checks.add(check);
    if (props.some(isField)) watches.fieldChecks.add(check);
    signal.addEventListener('abort', stop);
    check();
  });
}

import { asError, SpriteThreadError, unknown } from '../../shared/errors.js';
import { nextTask } from '../../shared/next-task.js';
import { Watches } from '../features/watch/watch.js';
import type { Feature } from '../registry/feature.js';
import { listen } from '../scene/events.js';
import type { Node } from '../scene/node.js';
import { classNameOf } from '../scene/script.js';
import { withChangesQueued } from '../scene/tree.js';
import { construct, type SpriteClass } from './construct.js';
import { Sprite, spriteOf } from './sprite.js';

/** The classes that `serve` was given. */
export const servedClasses = new Map<string, SpriteClass>();

function isBuiltIn(name: string): boolean {
  return (
    name in Object.prototype || Object.getOwnPropertyDescriptor(Sprite.prototype, name)?.value !== undefined
  );
}

/** What a method awaits, such as a timer, may never come once its sprite is destroyed. */
function whileAlive(node: Node, result: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const error = (): Error =>
      new SpriteThreadError('destroyed', 'The sprite was destroyed before its method finished.');
    // A task's grace lets a method finish that was only waiting for the end.
    const giveUp = (): unknown => nextTask().then(() => reject(error()));
    if (node.destroyed) giveUp();
    result.then(resolve, reject).finally(listen(node, 'destroy', giveUp));
  });
}

/** The methods that users' classes add to `Sprite`. */
function methodsOf(sprite: Sprite): string[] {
  const names: string[] = [];
  for (let at = sprite; at !== Sprite.prototype; at = Object.getPrototypeOf(at)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (typeof value === 'function' && !isBuiltIn(name)) names.push(name);
    }
  }
  return names;
}

/** The commands that reach users' classes. */
export const classesFeature: Feature = {
  commands: {
    spawn: (_context, name, props, args) =>
      construct(servedClasses.get(name) as SpriteClass, props, args as never[]),

    call({ node, scene }, name, args) {
      const sprite = spriteOf(node);
      const owner = classNameOf(node);
      const method = isBuiltIn(name) ? null : Reflect.get(sprite, name);
      if (typeof method !== 'function') unknown('unknown-method', owner, 'method', name, methodsOf(sprite));
      const rethrow = (error: unknown): never => {
        throw asError(error, `${owner}.${name}()`);
      };
      try {
        const result = withChangesQueued(() => Reflect.apply(method, sprite, args));
        const checkFields = (): void => scene.system(Watches).checkFields();
        checkFields();
        return result instanceof Promise
          ? whileAlive(node, result).finally(checkFields).catch(rethrow)
          : result;
      } catch (error) {
        return rethrow(error);
      }
    },
  },
};

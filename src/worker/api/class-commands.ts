import { asError, SpriteThreadError, unknown } from '../../shared/errors.js';
import { nextTask } from '../../shared/next-task.js';
import { propNamed } from '../../shared/prop-checks.js';
import { PROPS_BY_NAME, type Props } from '../../shared/props.js';
import type { Feature } from '../registry/feature.js';
import { listen } from '../scene/events.js';
import type { Node } from '../scene/node.js';
import { assignProps } from '../scene/props.js';
import { adopt, classNameOf, nodeOf } from '../scene/script.js';
import { destroy, withChangesQueued } from '../scene/tree.js';
import { constructions, Sprite, spriteOf } from './sprite.js';

export type SpriteClass = new (props: never, ...args: never[]) => Sprite;

/** The classes that `serve` was given. */
export const servedClasses = new Map<string, SpriteClass>();

/** False only where it is certain that the class takes what `Sprite` does, so that the page can check all its props. */
export function hasOwnConstructor(Class: SpriteClass): boolean {
  if (Class === Sprite) return false;
  const source = Function.prototype.toString.call(Class);
  return (
    !/^class\b/.test(source) ||
    source.includes('constructor') ||
    hasOwnConstructor(Object.getPrototypeOf(Class))
  );
}

/** A copy of the props that takes each name out of `unread` as it is read. */
function noteReads(props: Props, unread: Set<string>): Props {
  const copy = { ...props };
  for (const name of unread) {
    const settle = (value: unknown): unknown => {
      unread.delete(name);
      Object.defineProperty(copy, name, { value, writable: true });
      return value;
    };
    Object.defineProperty(copy, name, { get: () => settle(props[name as 'x']), set: settle });
  }
  return copy;
}

function construct(Class: SpriteClass, all: Props, args: never[]): Node {
  const unread = new Set(Object.keys(all).filter((name) => !PROPS_BY_NAME.has(name)));
  const offered = noteReads(all, unread);
  const passedOn = new Map<Sprite, Props | undefined>();
  const ownNames = [...unread];
  const withoutOwn = (props: Props): Props =>
    Object.fromEntries(
      Object.keys(props)
        .filter((name) => !ownNames.includes(name))
        .map((name) => [name, props[name as 'x']]),
    );
  constructions.onConstruct = (sprite, given) => {
    const props = given === offered ? withoutOwn(given) : given;
    passedOn.set(sprite, props);
    return props;
  };
  try {
    const sprite = new Class(offered as never, ...args);
    const node = nodeOf(sprite);
    // What neither `Sprite` nor the constructor took is a mistake.
    if (unread.size > 0) {
      destroy(node);
      unread.forEach(propNamed);
    }
    const props = withoutOwn(all);
    // The page's props apply even if the constructor did not pass them on.
    const unmet = Object.entries(props).filter(([name]) => passedOn.get(sprite)?.[name as 'x'] === undefined);
    adopt(node);
    assignProps(node, Object.fromEntries(unmet));
    return node;
  } catch (error) {
    throw asError(error, `new ${Class.name}()`);
  } finally {
    constructions.onConstruct = null;
  }
}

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

    call({ node }, name, args) {
      const sprite = spriteOf(node);
      const owner = classNameOf(node);
      const method = isBuiltIn(name) ? null : Reflect.get(sprite, name);
      if (typeof method !== 'function') unknown('unknown-method', owner, 'method', name, methodsOf(sprite));
      const rethrow = (error: unknown): never => {
        throw asError(error, `${owner}.${name}()`);
      };
      try {
        const result = withChangesQueued(() => Reflect.apply(method, sprite, args));
        return result instanceof Promise ? whileAlive(node, result).catch(rethrow) : result;
      } catch (error) {
        return rethrow(error);
      }
    },
  },
};

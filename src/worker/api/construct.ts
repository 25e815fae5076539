import { asError } from '../../shared/errors.js';
import { propNamed } from '../../shared/prop-checks.js';
import { PROPS_BY_NAME, type Props } from '../../shared/props.js';
import type { Node } from '../scene/node.js';
import { assignProps } from '../scene/props.js';
import { nodeOf } from '../scene/script.js';
import { destroy } from '../scene/tree.js';
import { adopt } from './adopt.js';
import { constructions, Sprite } from './sprite.js';

export type SpriteClass = new (props: never, ...args: never[]) => Sprite;

/** False only where it is certain that the class takes what `Sprite` does, so that the page can check all its props. */
export function hasOwnConstructor(Class: SpriteClass): boolean {
  if (Class === Sprite) return false;
  // A class has no other way to tell. One that was compiled to a function counts as having one.
  const source = Function.prototype.toString.call(Class);
  return (
    !/^class\b/.test(source) ||
    source.includes('constructor') ||
    hasOwnConstructor(Object.getPrototypeOf(Class))
  );
}

/** A copy of the props that counts how often each name in `reads` is used. */
function countReads(props: Props, reads: Map<string, number>): Props {
  const copy = { ...props };
  for (const name of reads.keys()) {
    let value: unknown = props[name as 'x'];
    const use = (next = value): unknown => {
      reads.set(name, (reads.get(name) as number) + 1);
      value = next;
      return value;
    };
    Object.defineProperty(copy, name, { get: use, set: use });
  }
  return copy;
}

/** Makes the sprite that the page has asked for. Of `all` the props, some may be the constructor's own. */
export function construct(Class: SpriteClass, all: Props, args: never[]): Node {
  const ownNames = Object.keys(all).filter((name) => !PROPS_BY_NAME.has(name));
  const reads = new Map(ownNames.map((name) => [name, 0]));
  const offered = countReads(all, reads);
  const passedOn = new Map<Sprite, Props | undefined>();
  const withoutOwn = (props: Props): Props =>
    Object.fromEntries(
      Object.keys(props)
        .filter((name) => !ownNames.includes(name))
        .map((name) => [name, props[name as 'x']]),
    );
  constructions.onConstruct = (sprite, given) => {
    const isPassedOn = given !== undefined && (given === offered || sprite instanceof Class);
    // A spread has read what it copied, and made no use of it.
    if (isPassedOn && given !== offered)
      for (const [name, count] of reads) if (name in given) reads.set(name, count - 1);
    const props = isPassedOn ? withoutOwn(given) : given;
    passedOn.set(sprite, props);
    return props;
  };
  try {
    const sprite = new Class(offered as never, ...args);
    const node = nodeOf(sprite);
    // What neither `Sprite` nor the constructor took is a mistake.
    const unread = ownNames.filter((name) => (reads.get(name) as number) <= 0);
    if (unread.length > 0) {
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

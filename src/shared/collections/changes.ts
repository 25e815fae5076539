import { checkIsObject } from '../checks.js';
import { deepCopy } from '../deep-copy.js';
import { checkProp, propNamed } from '../prop-checks.js';
import { isFrame, MAX, PROPS } from '../props.js';
import { BOXED } from '../protocol.js';
import { Mark } from './mark.js';

export type Fields = Record<string, unknown>;

/** By its place in an object of props, the last prop that was seen there. Rows repeat their props. */
const recentProps = [...PROPS];

/** What differs between the props that sprites were last sent and those that they have now. */
export class Changes {
  /** Pairs: a `Mark` and a sprite's id, then that sprite's props as in a packet. */
  readonly words: number[] = [];
  readonly values: unknown[] = [];

  /** Adds the difference, and gives a copy of `props` to compare with the next time. Throws if a prop is bad. */
  compare(mark: Mark, id: number, sent: Fields, props: unknown, evenIfSame: boolean): Fields {
    checkIsObject('props', props);
    const { words } = this;
    const start = words.push(mark, id);
    const copy = { ...props };
    let place = 0;
    for (const name in copy) {
      if (recentProps[place]?.name !== name) recentProps[place] = propNamed(name);
      const prop = recentProps[place++];
      const value = copy[name];
      if (value === sent[name] || value === undefined) continue;
      if (typeof value === 'number' && value >= prop.min && value <= MAX) words.push(prop.index, value);
      else if (isSame(value, sent[name])) copy[name] = sent[name];
      else {
        checkProp(prop, value);
        copy[name] = deepCopy(value, (object) => (isOpaque(object) ? object : undefined), true);
        words.push(prop.index + BOXED, this.values.push(copy[name]) - 1);
      }
    }
    for (const name in sent) {
      if (copy[name] === undefined && sent[name] !== undefined) words.push(Mark.Reset, propNamed(name).index);
    }
    if (words.length === start && !evenIfSame) words.length -= 2;
    return copy;
  }
}

/** A sprite or a frame, which is the same only as itself. */
const isOpaque = (object: object): boolean => 'destroyed' in object || isFrame(object);

function isSame(value: unknown, sent: unknown): boolean {
  if (value === sent) return true;
  if (typeof value !== 'object' || typeof sent !== 'object' || !value || !sent || isOpaque(value))
    return false;
  const [list, sentList] = [value, sent] as unknown[][];
  if (list.every)
    return list.length === sentList.length && list.every((item, i) => isSame(item, sentList[i]));
  const names = Object.keys(value);
  return (
    isSame(names, Object.keys(sent)) &&
    names.every((name) => isSame((value as Fields)[name], (sent as Fields)[name]))
  );
}

import { isFrame } from './props.js';

type Fields = Record<string, unknown>;

/** A sprite or a frame, which is the same only as itself. */
export const isOpaque = (object: object): boolean =>
  ('destroyed' in object && 'toJSON' in object) || isFrame(object);

/** Compares plain data by value. */
export function isSame(value: unknown, sent: unknown): boolean {
  if (value === sent) return true;
  if (typeof value !== 'object' || typeof sent !== 'object' || !value || !sent || isOpaque(value))
    return false;
  const [list, sentList] = [value, sent] as unknown[][];
  if (typeof list.every === 'function')
    return list.length === sentList.length && list.every((item, i) => isSame(item, sentList[i]));
  // A date or a map has no fields to tell it by.
  if ({}.toString.call(value) !== '[object Object]') return false;
  const names = Object.keys(value);
  return (
    isSame(names, Object.keys(sent)) &&
    names.every((name) => isSame((value as Fields)[name], (sent as Fields)[name]))
  );
}

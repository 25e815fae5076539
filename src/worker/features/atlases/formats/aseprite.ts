import type { Animation } from '../../../../shared/assets.js';
import { show } from '../../../../shared/errors.js';
import { entriesOf, type Json, textOf } from './json.js';
import { badAtlas, checkAnimationSteps, numberReader } from './sheet.js';

/** Aseprite's tags, with their directions written out as plain lists of positions. */
export function readFrameTags(tags: Json, frameCount: number, file: string): [string, Animation<number>][] {
  let steps = 0;
  return entriesOf(tags).map(([key, tag]) => {
    const name = textOf(tag?.name, key);
    const read = numberReader(file, name);
    const from = read('from', tag?.from) | 0;
    const to = read('to', tag?.to) | 0;
    const repeat = Math.max(0, read('repeat', tag?.repeat, 0) | 0);
    if (from < 0 || to < from || to >= frameCount) {
      badAtlas(file, `has ${frameCount} frames, but its tag ${show(name)} runs from ${from} to ${to}`);
    }
    const direction = textOf(tag?.direction);
    const span = to - from;
    // Each leg of a ping-pong counts as a repeat, and the frame at a turn shows once.
    const bounces = /pong/i.test(direction) && span > 0;
    const reversed = /reverse/i.test(direction);
    const length = !bounces ? span + 1 : repeat ? repeat * span + 1 : 2 * span;
    steps += length;
    checkAnimationSteps(file, steps);
    const frames = Array.from({ length }, (_, step) => {
      const back = Math.abs((step % (2 * span || 1)) - span);
      return reversed ? from + back : to - back;
    });
    return [name, { frames, plays: bounces && repeat ? 1 : repeat }];
  });
}

// Aseprite writes every tag, with the frame numbers of the whole document, even if it exports only some frames.
import type { Animation } from '../../../../shared/assets.js';
import { show } from '../../../../shared/errors.js';
import { warnOnce } from '../../../../shared/warnings.js';
import { entriesOf, type Json, textOf } from './json.js';
import { splitNumber } from './numbered.js';
import { badAtlas, type Cell, checkAnimationSteps, numberReader } from './sheet.js';

interface Tag {
  name: string;
  from: number;
  to: number;
  direction: string;
  repeat: number;
}

export interface FrameTags {
  /** Those whose frames are in the sheet, with their directions written out as plain lists of positions. */
  tags: [string, Animation<number>][];
  /** The number that each cell has in the document, if that can be told. */
  numbers: number[] | undefined;
}

export function readFrameTags(list: Json, cells: Cell[], file: string): FrameTags {
  const all = entriesOf(list).map(([key, tag]) => readTag(textOf(tag?.name, key), tag, file));
  const names = cells.map(({ name }) => name);
  const isWhole = all.every(({ to }) => to < names.length);
  const numbers = isWhole
    ? [...names.keys()]
    : (numbersByTagNames(all, names) ?? numbersIn(names) ?? numbersByLength(all, names.length));
  if (!numbers) {
    warnOnce(
      `${file} has only some of the frames that its tags count, and does not say which, so the tags are left out. animation() plays it whole. To keep them, export with "#{tag}" in the frames' names.`,
    );
    return { tags: [], numbers };
  }
  const positions = new Map(numbers.map((number, at) => [number, at]));
  const sorted = [...positions.keys()].sort((a, b) => a - b);
  const countBelow = (limit: number) => countLeading(sorted.length, (at) => sorted[at] < limit);
  let steps = 0;
  const tags = all.map((tag): [string, Animation<number>] => {
    const present = sorted.slice(countBelow(tag.from), countBelow(tag.to + 1));
    const { frames, plays } = writeOut(tag, present.length, (length) => {
      steps += length;
      checkAnimationSteps(file, steps);
    });
    return [tag.name, { frames: frames.map((at) => positions.get(present[at]) as number), plays }];
  });
  return { tags, numbers };
}

function readTag(name: string, tag: Json, file: string): Tag {
  const read = numberReader(file, name);
  const from = read('from', tag?.from) | 0;
  const to = read('to', tag?.to) | 0;
  // Some versions end a tag just before its start when all its frames were empty.
  if (from < 0 || to < from - 1) badAtlas(file, `has a tag ${show(name)} that runs from ${from} to ${to}`);
  return {
    name,
    from,
    to,
    direction: textOf(tag?.direction),
    repeat: Math.max(0, read('repeat', tag?.repeat, 0) | 0),
  };
}

/** Where each frame is named for its tag, as in "hero #walk 0.aseprite" or "walk_0". */
function numbersByTagNames(tags: Tag[], names: string[]): number[] | undefined {
  /** The last first, as tags of one name are used up in turn. */
  const byName = new Map<string, Tag[]>();
  for (const tag of [...tags].reverse()) if (!byName.get(tag.name)?.push(tag)) byName.set(tag.name, [tag]);
  const numbers: number[] = [];
  for (let start = 0, end = 0; start < names.length; start = end) {
    const stem = stemOf(names[start]);
    while (end < names.length && stemOf(names[end]) === stem) end++;
    const namesakes = byName.get(stem.slice(stem.indexOf('#') + 1)) ?? [];
    const tag = namesakes.length > 1 ? namesakes.pop() : namesakes[0];
    if (!tag) return undefined;
    // A range may begin in one tag and end in another.
    const missing = tag.to - tag.from + 1 - (end - start);
    if (missing < 0 || (missing > 0 && (start === 0) === (end === names.length))) return undefined;
    const first = start === 0 ? tag.from + missing : tag.from;
    for (let at = start; at < end; at++) numbers.push(first + at - start);
  }
  return numbers;
}

const stemOf = (name: string): string => splitNumber(name)?.[0] ?? name.replace(/\.ase(prite)?$/, '');

/** The numbers in the names, unless they only count what was exported, from 0 or from 1. */
function numbersIn(names: string[]): number[] | undefined {
  const numbers = names.map((name) => splitNumber(name)?.[1] ?? NaN);
  const rises = numbers.every((number, at) => number > (numbers[at - 1] ?? -1));
  const counts = numbers[0] <= 1 && numbers.every((number, at) => number === numbers[0] + at);
  return rises && !counts ? numbers : undefined;
}

/** Where just one range of frames that has a tag is as long as the sheet. */
function numbersByLength(tags: Tag[], length: number): number[] | undefined {
  const [first, ...others] = new Set(
    tags.filter(({ from, to }) => to - from + 1 === length).map(({ from }) => from),
  );
  return first === undefined || others.length > 0 ? undefined : Array.from({ length }, (_, at) => first + at);
}

/** Of the indices below `length`, how many are `isBefore`, given that those come first. */
export function countLeading(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The order in which a tag plays its `count` frames. `reserve` is told the length first, and may refuse it. */
function writeOut({ direction, repeat }: Tag, count: number, reserve: (length: number) => void) {
  const span = count - 1;
  // Each leg of a ping-pong counts as a repeat, and the frame at a turn shows once.
  const bounces = /pong/i.test(direction) && span > 0;
  const reversed = /reverse/i.test(direction);
  const length = !bounces ? count : repeat ? repeat * span + 1 : 2 * span;
  reserve(length);
  const frames = Array.from({ length }, (_, step) => {
    const back = Math.abs((step % (2 * span || 1)) - span);
    return reversed ? back : span - back;
  });
  return { frames, plays: bounces && repeat ? 1 : repeat };
}

import type { Animation } from '../../../../shared/assets.js';
import { show } from '../../../../shared/errors.js';
import { groupNumbered, splitNumber } from './numbered.js';
import { badAtlas, checkAnimationSteps, type Sheet } from './sheet.js';

/** A sheet's tags, its lists, its numbered frames and, under no name, all of it. The first of a name wins. */
export function animationsOf(sheet: Sheet, file: string): [string, Animation<number>][] {
  const cells = sheet.pages.flatMap((page) => page.cells);
  const names = cells.map((cell) => cell.name);
  const animations = new Map<string, Animation<number>>();
  let steps = 0;
  const add = (name: string, animation: Animation<number>) => {
    if (animations.has(name) || !animation.frames.length) return;
    steps += animation.frames.length;
    checkAnimationSteps(file, steps);
    const durations = animation.frames.map((at) => cells[at].duration ?? 0);
    animations.set(name, durations.some(Boolean) ? { ...animation, durations } : animation);
  };

  for (const [name, tag] of sheet.tags ?? []) add(name, tag);
  const positions = new Map(names.map((name, at) => [name, at]));
  for (const [name, list] of joinLists(sheet.lists ?? [])) {
    const missing = (frame: string) => badAtlas(file, `has no frame ${show(frame)} for ${show(name)}`);
    add(name, { frames: list.map((frame) => positions.get(frame) ?? missing(frame)) });
  }
  for (const [stem, frames] of groupNumbered(names)) {
    if (stem || frames.length === names.length) add(stem, { frames });
  }
  add('', { frames: [...names.keys()] });
  return [...animations];
}

/** Each file of a multipack may list the whole of an animation, or only its own part of it. */
function joinLists(lists: [string, string[]][]): Map<string, string[]> {
  const joined = new Map<string, string[]>();
  const numberOf = (name: string) => splitNumber(name)?.[1] ?? 0;
  for (const [name, list] of lists) {
    const known = new Set(joined.get(name));
    if (!known.size) joined.set(name, list);
    else if (list.some((frame) => !known.has(frame))) {
      joined.set(
        name,
        [...new Set([...known, ...list])].sort((a, b) => numberOf(a) - numberOf(b)),
      );
    }
  }
  return joined;
}

import type { Entry } from './entry.js';

/** The page's work grows with its elements, so it gets no more than about this many. */
const MOST_ITEMS = 500;

/**
 * The entries that the page is to have, in reading order. Where there are too many, each long run of like siblings is
 * cut to a window around its `landmark`, which the focus moves along. Landmarks and live regions always stay.
 */
export function excerptOf(top: readonly Entry[], landmarks: Iterable<Entry>): Entry[] {
  const kept = new Set<Entry>();
  for (const landmark of landmarks)
    for (let entry: Entry | null = landmark; entry; entry = entry.parent) kept.add(entry);

  const take = (siblings: readonly Entry[], width: number, out: Entry[]): Entry[] => {
    for (const run of runsOf(siblings)) {
      const centre = run.findIndex((entry) => kept.has(entry) && !entry.isLive);
      const start = Math.max(0, Math.min(centre - (width >> 1), run.length - width));
      run.forEach((entry, i) => {
        // Shift+Tab comes in at the last.
        const isWanted = (i >= start && i < start + width) || i === 0 || i === run.length - 1;
        if (!isWanted && !kept.has(entry)) return;
        out.push(entry);
        if (entry.children.length > 0) take(entry.children, width, out);
      });
    }
    return out;
  };

  for (let width = MOST_ITEMS; ; width >>= 1) {
    const excerpt = take(top, width, []);
    if (excerpt.length <= MOST_ITEMS || width <= 3) return excerpt;
  }
}

/** A collection's rows are a run of their own, so that a button beside them is not lost among them. */
function runsOf(siblings: readonly Entry[]): Entry[][] {
  const runs: Entry[][] = [];
  for (const entry of siblings) {
    const run = runs.at(-1);
    if (run?.[0].set === entry.set) run.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

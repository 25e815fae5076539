import type { Entry } from './entry.js';

/** The page's work grows with its elements, so it gets no more than about this many. */
export const MOST_ITEMS = 500;

/** Each kind of sibling has a window of its own, so that a button or a status line is not lost among 5,000 rows. */
const enum Kind {
  Other,
  HoldsLive,
  HoldsTabStop,
}

/**
 * The entries that the page is to have, in reading order. Where there are too many, siblings are cut to their first,
 * their last, and a window around the one that holds `focused`, or else around the first that holds a Tab stop.
 */
export function excerptOf(
  top: readonly Entry[],
  all: readonly Entry[],
  focused: Entry | null,
): readonly Entry[] {
  if (all.length <= MOST_ITEMS) return all;
  const kinds = new Map<Entry, Kind>();
  for (const entry of all) {
    const kind = entry.isTabStop ? Kind.HoldsTabStop : entry.isLive ? Kind.HoldsLive : Kind.Other;
    for (let at: Entry | null = entry; at && kind > (kinds.get(at) ?? Kind.Other); at = at.parent)
      kinds.set(at, kind);
  }
  const path = new Set<Entry>();
  for (let at = focused; at; at = at.parent) path.add(at);

  const take = (siblings: readonly Entry[], width: number, out: Entry[]): Entry[] => {
    const byKind: Entry[][] = [[], [], []];
    for (const entry of siblings) byKind[kinds.get(entry) ?? Kind.Other].push(entry);
    const centre = siblings.find((entry) => path.has(entry)) ?? byKind[Kind.HoldsTabStop][0] ?? siblings[0];
    const taken = byKind
      .flatMap((like) => windowOf(like, centre, width))
      .sort((a, b) => a.position - b.position);
    for (const entry of taken) {
      out.push(entry);
      if (entry.children.length > 0) take(entry.children, width, out);
    }
    return out;
  };

  for (let width = MOST_ITEMS >> 1; ; width >>= 1) {
    const excerpt = take(top, width, []);
    if (excerpt.length <= MOST_ITEMS || width <= 3) return excerpt;
  }
}

/** Tab comes in at the first, and Shift+Tab at the last. */
function windowOf(entries: Entry[], centre: Entry, width: number): Entry[] {
  const last = entries.length - 1;
  if (last <= width) return entries;
  const middle = entries.findLastIndex(({ position }) => position <= centre.position);
  const start = Math.max(1, Math.min(middle - (width >> 1), last - width));
  return [entries[0], ...entries.slice(start, start + width), entries[last]];
}

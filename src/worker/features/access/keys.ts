// What each key does to the sprite that has the focus.

import type { Entry } from './entry.js';
import { ADJUSTABLE, CIRCULAR } from './roles.js';

export type KeyUse = 'click' | 'drag' | 'adjust' | 'move';

export const DIRECTIONS: Record<string, readonly [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How many places each key goes along a list. */
const STRIDES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

const KEYS = ['Enter', ' ', ...Object.keys(STRIDES), ...Object.keys(DIRECTIONS).map((key) => `Shift+${key}`)];

export function useOf(entry: Entry, key: string, shifted: boolean): KeyUse | undefined {
  if (key === 'Enter' || key === ' ') return 'click';
  const isMovable = key in DIRECTIONS && !entry.disabled;
  if (isMovable && entry.node.extras.draggable && (shifted || !entry.set)) return 'drag';
  if (shifted) return undefined;
  // A slider in a toolbar must leave a way on to the next control.
  const leaves = entry.set && (key === 'ArrowUp' || key === 'ArrowDown');
  if (ADJUSTABLE.has(entry.access.role) && !entry.disabled && !leaves) return 'adjust';
  return entry.set ? 'move' : undefined;
}

/** The page must know at once which keys are not for scrolling. */
export function keysOf(entry: Entry): string[] {
  return entry.focusable
    ? KEYS.filter((key) => useOf(entry, key.replace('Shift+', ''), key.includes('+')))
    : [];
}

/** Where a key leads from `from`, among the `entries` of an outline. */
export function neighbourOf(from: Entry, key: string, entries: readonly Entry[]): Entry {
  const peers = entries.filter((entry) => entry === from || (entry.set === from.set && entry.reachable));
  const place = peers.indexOf(from) + STRIDES[key];
  if (key in DIRECTIONS && CIRCULAR.has(from.access.role)) return peers.at(place % peers.length) as Entry;
  return peers[Math.min(Math.max(place, 0), peers.length - 1)];
}

/** The value that a key asks of a slider. Up is more, where in a list it is earlier. */
export function adjusted({ access }: Entry, key: string): number {
  // These are ARIA's defaults.
  const isOpen = access.role === 'spinbutton';
  const { min = isOpen ? -Infinity : 0, max = isOpen ? Infinity : 100, value = 0, step = 1 } = access;
  const steps = /Up|Down/.test(key) ? -STRIDES[key] : STRIDES[key];
  const next = Math.min(Math.max(value + steps * step, min), max);
  // Without the rounding, three steps of 0.1 would not make 0.3.
  return Number.isFinite(next) ? Number(next.toPrecision(15)) : value;
}

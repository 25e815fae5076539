// Thousands of tweens are slow for their cache misses, not their sums, so the numbers that a tick needs are copied
// side by side.
import { Column } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import type { Ease } from './easing.js';
import type { Motion } from './motion.js';
import type { Tween } from './tween.js';

const enum Packed {
  /** How many numbers it takes in all. */
  Size,
  Start,
  Leg,
  /** Then, for each track: its prop's `Column`, its start and its change. */
  Tracks,
}

export const MAX_PACKED_SIZE = Packed.Tracks + 3 * (Column.Alpha + 1);

/** `playPacked` reads the time here, since a double that is passed to a call may be boxed. */
export const playhead = { time: 0, progress: 0 };

/** Copies a timeline's moving steps to `numbers` from `base` on, if they are one plain tween. Returns whether it did. */
export function packTween(moving: Motion | null, numbers: number[], base: number): moving is Tween {
  const tween = moving as Tween | null;
  if (!tween?.isPlain || tween.next || tween.ease?.movesEnds) return false;
  let at = base;
  numbers[at++] = 0;
  numbers[at++] = tween.start;
  numbers[at++] = tween.leg;
  for (let track = tween.tracks; track !== null; track = track.next) {
    // Rarer props, and numbers that might overflow, take the long way.
    if (!(track.live && track.isDirect && Math.abs(track.to) + Math.abs(track.from) < 1e100)) return false;
    numbers[at++] = track.prop.index;
    numbers[at++] = track.from;
    numbers[at++] = track.to - track.from;
  }
  numbers[base + Packed.Size] = at - base;
  return true;
}

export function playPacked(node: Node, ease: Ease | null, numbers: readonly number[], base: number): void {
  const legs = (playhead.time - numbers[base + Packed.Start]) / numbers[base + Packed.Leg];
  playhead.progress = Math.max(0, Math.min(legs, 2 - legs));
  if (playhead.progress > 0 && playhead.progress < 1) ease?.(playhead);
  node.touch();
  const end = base + (numbers[base + Packed.Size] | 0);
  for (let at = base + Packed.Tracks; at < end; at += 3) {
    node.block[node.row + (numbers[at] | 0)] = numbers[at + 1] + numbers[at + 2] * playhead.progress;
  }
}

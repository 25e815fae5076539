import { reserve } from './heap';
import { type Outline, sizeOutline } from './outlines';
import type { Surface } from './surface';

const RECORD_BYTES = 256;

/** A surface's first records are these, in the order of the list's clips. Every `Turn` follows them. */
@unmanaged
export class Clip {
  /** The record of the first turned clip that also applies, or 0. */
  next: u32;
  left: f32;
  top: f32;
  right: f32;
  bottom: f32;
}

/** A turned clip: the unit square under a matrix. */
@unmanaged
export class Turn {
  next: u32;
  isRounded: bool;
  a: f64;
  b: f64;
  c: f64;
  d: f64;
  x: f64;
  y: f64;

  /** If it is rounded. */
  get outline(): Outline {
    return changetype<Outline>(changetype<usize>(this) + 64);
  }
}

// @inline
export function clipRecord<Kind>(surface: Surface, index: u32): Kind {
  return changetype<Kind>(surface.clips + (index < surface.clipCount ? usize(index) : 0) * RECORD_BYTES);
}

function append(surface: Surface): usize {
  const used = surface.clipCount * RECORD_BYTES;
  surface.clips = reserve(surface.clips, used, used + RECORD_BYTES);
  surface.clipCount++;
  return surface.clips + used;
}

/** Leaves only clip 0, which is the whole surface. */
export function clearClips(surface: Surface): void {
  surface.clipCount = 0;
  addClip(surface, 0, 0, f32(surface.width), f32(surface.height));
}

export function addClip(surface: Surface, left: f32, top: f32, right: f32, bottom: f32): void {
  const clip = changetype<Clip>(append(surface));
  clip.next = 0;
  clip.left = max<f32>(left, 0);
  clip.top = max<f32>(top, 0);
  clip.right = min(right, f32(surface.width));
  clip.bottom = min(bottom, f32(surface.height));
}

export function addTurn(surface: Surface, index: u32, a: f64, b: f64, c: f64, d: f64, x: f64, y: f64): void {
  const turn = changetype<Turn>(append(surface));
  const clip = clipRecord<Clip>(surface, index);
  turn.next = clip.next;
  clip.next = surface.clipCount - 1;
  turn.isRounded = false;
  turn.a = a;
  turn.b = b;
  turn.c = c;
  turn.d = d;
  turn.x = x;
  turn.y = y;
}

export function roundLastTurn(
  surface: Surface,
  index: u32,
  halfWidth: f32,
  halfHeight: f32,
  radiusX: f32,
  radiusY: f32,
): void {
  const turn = clipRecord<Turn>(surface, surface.clipCount - 1);
  turn.isRounded = true;
  sizeOutline(turn.outline, halfWidth, halfHeight, radiusX, radiusY);
  if (turn.b || turn.c) return;
  // A side that lies between pixels needs no smoothing. The box can cut there, which leaves only the corners.
  const clip = clipRecord<Clip>(surface, index);
  const left = turn.x + turn.a / 2 - halfWidth;
  const top = turn.y + turn.d / 2 - halfHeight;
  if (isWhole(left) && isWhole(2 * halfWidth)) {
    clip.left = max(clip.left, f32(nearest(left)));
    clip.right = min(clip.right, f32(nearest(left + 2 * halfWidth)));
    turn.outline.farthestX = f32x4.splat(halfWidth - HAIR);
  }
  if (isWhole(top) && isWhole(2 * halfHeight)) {
    clip.top = max(clip.top, f32(nearest(top)));
    clip.bottom = min(clip.bottom, f32(nearest(top + 2 * halfHeight)));
    turn.outline.farthestY = f32x4.splat(halfHeight - HAIR);
  }
}

const HAIR: f32 = 1e-3;

function isWhole(pixels: f64): bool {
  return abs(pixels - nearest(pixels)) < HAIR;
}

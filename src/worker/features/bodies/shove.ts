// What solids that move do to bodies.

import type { BodyState } from './body.js';
import type { Slide } from './slide.js';
import type { Collider } from './solids/collider.js';
import { HAIR } from './sweep.js';

const near: (Collider | null)[] = [];

/** Takes a body along with the ground that it stands on, and out of the way of any solid that has run into it. */
export function shove(body: BodyState, slide: Slide): void {
  const { sweep, solids, contacts } = slide;
  const { ground } = body;
  if (ground?.findShift(body, sweep)) push(body, slide, ground);
  const count = solids.findMoved(body, near);
  for (let i = 0; i < count; i++) {
    const collider = near[i] as Collider;
    near[i] = null;
    if (collider === ground || !collider.findShift(body, sweep)) continue;
    // As the solid sees it, the body has come the opposite way.
    const { dx, dy } = sweep;
    sweep.begin(body);
    sweep.left += dx;
    sweep.right += dx;
    sweep.top += dy;
    sweep.bottom += dy;
    sweep.dx = -dx;
    sweep.dy = -dy;
    solids.searchOne(sweep, body, collider);
    if (!sweep.isBlocked) continue;
    const { normalX, normalY } = sweep;
    const depth = (dx * normalX + dy * normalY) * (1 - sweep.time);
    contacts.note(body, sweep.hit, slide.sideHit(body), false);
    sweep.dx = normalX * depth;
    sweep.dy = normalY * depth;
    push(body, slide, collider);
  }
}

/** Moves the body along the sweep's path, as far as other solids let it, and leaves its velocity alone. */
function push(body: BodyState, slide: Slide, by: Collider): void {
  const { sweep, solids } = slide;
  solids.ignored = by;
  solids.ignoresLaterBodies = true;
  for (let turn = 0; turn < 3 && Math.abs(sweep.dx) + Math.abs(sweep.dy) > HAIR; turn++) {
    slide.cast(body);
    sweep.advance(body);
    if (!sweep.isBlocked) break;
    const { normalX, normalY, time } = sweep;
    const into = sweep.dx * normalX + sweep.dy * normalY;
    sweep.dx = (sweep.dx - into * normalX) * (1 - time);
    sweep.dy = (sweep.dy - into * normalY) * (1 - time);
  }
  solids.ignored = null;
}

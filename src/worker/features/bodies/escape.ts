import { type BodyState, Side } from './body.js';
import { Party } from './obstacle.js';
import type { Slide } from './slide.js';
import type { Collider } from './solids/collider.js';

/** Up first, so that it wins a tie. */
const WAYS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
] as const;
/** How many tiles or sprites deep it looks for a way out. */
const DEEPEST = 64;

const first = new Party();

/**
 * Moves a body that is inside something to the nearest free place straight above, beside or below it. It passes
 * through no other solid that stands still, unless it was put there and must. Returns false if it has had to stay.
 */
export function escapeSolids(body: BodyState, slide: Slide): boolean {
  const { sweep, contacts } = slide;
  sweep.dx = 0;
  sweep.dy = -1;
  slide.cast(body);
  if (sweep.exit === 0) return true;
  first.copy(sweep.around);
  let least = Infinity;
  let best = 0;
  for (let pass = 0; pass < (body.isPlaced ? 2 : 1) && least === Infinity; pass++) {
    for (let way = 0; way < WAYS.length; way++) {
      const distance = distanceOut(body, slide, WAYS[way], pass === 0 ? first.collider : null);
      if (distance >= least) continue;
      least = distance;
      best = way;
    }
  }
  contacts.normalX = WAYS[best][0];
  contacts.normalY = WAYS[best][1];
  contacts.speed = 0;
  contacts.depth = least;
  const side = contacts.sideOf(body);
  // Ground that grows rises into its rider in every tick.
  const isRiding =
    side === Side.Floor && least < Infinity && first.collider === body.ground && body.ground?.hasMoved;
  if (!isRiding) contacts.note(body, first, side, false);
  if (least === Infinity) return false;
  body.x += contacts.normalX * least;
  body.y += contacts.normalY * least;
  return true;
}

/** Infinity if there is no way, or if it would enter any still solid but `within`, where that is given. */
function distanceOut(body: BodyState, slide: Slide, way: readonly number[], within: Collider | null): number {
  const { sweep, solids } = slide;
  const { x, y } = body;
  let distance = 0;
  for (let depth = 0; distance < Infinity; depth++) {
    sweep.dx = way[0];
    sweep.dy = way[1];
    slide.cast(body);
    if (sweep.exit === 0) break;
    distance = depth < DEEPEST ? distance + sweep.exit : Infinity;
    body.x += way[0] * sweep.exit;
    body.y += way[1] * sweep.exit;
  }
  body.x = x;
  body.y = y;
  if (within === null || distance === Infinity) return distance;
  sweep.dx = way[0] * distance;
  sweep.dy = way[1] * distance;
  sweep.begin(body);
  sweep.passesOneWay = true;
  solids.ignored = within;
  solids.ignoresMoved = true;
  solids.search(sweep, body);
  solids.ignored = null;
  solids.ignoresMoved = false;
  return sweep.isBlocked ? Infinity : distance;
}

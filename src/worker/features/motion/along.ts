import type { ActionOf } from '../../../shared/actions/index.js';
import { invalid } from '../../../shared/errors.js';
import { PathPoint, tracePath } from '../../scene/svg-path.js';
import type { Timeline } from '../actions/timeline.js';
import { Tween } from '../actions/tween.js';

/** Its tracks are in the order of a point's numbers, and each one's target is what to add to the path's. */
export class Along extends Tween {
  readonly #points: readonly number[];
  readonly #relative: boolean | undefined;

  constructor(timeline: Timeline, { path, ms, easing, orient = false, relative }: ActionOf<'along'>) {
    const turning = orient !== false && { rotation: orient === true ? 0 : orient };
    super(timeline, ms, { x: 0, y: 0, ...turning }, easing);
    this.#points = tracePath(path);
    this.#relative = relative;
    if (this.#points.length === 0) invalid("along's path", 'one that has a length', path, 'invalid-action');
  }

  protected override apply(): void {
    const points = this.#points;
    const distance = this.progress * points[points.length - 1];
    let low = 0;
    for (let high = points.length / PathPoint.Stride - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (points[middle * PathPoint.Stride + PathPoint.Distance] <= distance) low = middle;
      else high = middle;
    }
    const at = low * PathPoint.Stride;
    const next = at + PathPoint.Stride;
    const passed = points[at + PathPoint.Distance];
    // An easing that overshoots goes straight on past the ends.
    const share = (distance - passed) / (points[next + PathPoint.Distance] - passed || 1);
    for (let track = this.tracks, i = 0; track !== null; track = track.next, i++) {
      const shift = this.#relative && i < PathPoint.Heading ? track.from - points[i] : track.to;
      track.value = shift + points[at + i] * (1 - share) + points[next + i] * share;
      track.write();
    }
  }
}

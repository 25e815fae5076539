import type { Box } from '../../scene/geometry.js';
import { PathPoint, tracePath } from '../../scene/svg-path.js';

/** Throws on bad data. A path that draws nothing has no size. */
export function boundsOfPath(data: string): Box {
  const points = tracePath(data);
  const [[left, width], [top, height]] = [PathPoint.X, PathPoint.Y].map((axis) => {
    let least = points[axis] ?? 0;
    let most = least;
    for (let at: number = axis; at < points.length; at += PathPoint.Stride) {
      least = Math.min(least, points[at]);
      most = Math.max(most, points[at]);
    }
    return [least, most - least];
  });
  return { left, top, width, height };
}

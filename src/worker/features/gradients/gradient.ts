// A CSS gradient as data. It holds no size, so one serves every sprite that names it.

/** Pixels, plus a percentage of whatever it is measured along. An angle is a percentage of a turn. */
export type Length = readonly [pixels: number, percent: number];

export interface Stop {
  /** Null for a hint, which says where its neighbours are half mixed. */
  readonly color: string | null;
  /** Null if it is to be spaced evenly. */
  readonly at: Length | null;
}

export interface Gradient {
  readonly kind: 'linear' | 'radial' | 'conic';
  readonly repeats: boolean;
  /** Degrees, clockwise from the top. */
  readonly angle: number;
  /** What is given by name: a linear gradient's corner, or a radial one's extent. Empty if neither is. */
  readonly keywords: string;
  readonly isCircle: boolean;
  /** Empty where an extent is named. */
  readonly radii: readonly Length[];
  readonly centre: readonly [x: Length, y: Length];
  /** As `color-mix()` takes it, after `in`. */
  readonly space: string;
  readonly stops: readonly Stop[];
}

export const resolve = ([pixels, percent]: Length, whole: number): number => pixels + (percent * whole) / 100;

/** Each stop's place along a line of this length, after the fix-ups of CSS. */
export function placesOf(stops: readonly Stop[], length: number): number[] {
  const places: number[] = [];
  let furthest = -Infinity;
  let unplaced = 0;
  stops.forEach(({ at }, index) => {
    const isEnd = index === 0 || index === stops.length - 1;
    if (!at && !isEnd) {
      unplaced++;
      return;
    }
    const from = furthest;
    furthest = Math.max(furthest, at ? resolve(at, length) : index && length);
    for (let i = 1; i <= unplaced; i++) places.push(from + ((furthest - from) * i) / (unplaced + 1));
    places.push(furthest);
    unplaced = 0;
  });
  return places;
}

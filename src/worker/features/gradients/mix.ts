import { type Color, cssColor, isGradient, mixColors, packColor } from '../../../shared/color.js';
import type { Gradient, Length, Stop } from './gradient.js';
import { parseGradient } from './parse.js';

/** What two gradients must share for their numbers to be mixed. */
const formOf = ({ kind, repeats, keywords, isCircle, space, stops }: Gradient): string =>
  [kind, repeats, keywords, isCircle, space, stops.map(({ color, at }) => `${!color} ${!at}`)].join();

/** A colour is a gradient of the other's form, with that colour at every stop. */
function inFormOf(other: Gradient, paint: Color | null): Gradient {
  if (isGradient(paint)) return parseGradient(paint);
  const color = cssColor(paint ?? '#0000');
  return { ...other, stops: other.stops.map((stop) => ({ ...stop, color: stop.color && color })) };
}

/** Gradients of different forms change over half way, as values that cannot be mixed do in CSS. */
export function gradientMixer(from: Color | null, to: Color): ((progress: number) => Color) | undefined {
  const model = [to, from].find(isGradient);
  if (!model) return undefined;
  const [first, last] = [from, to].map((paint) => inFormOf(parseGradient(model), paint));
  if (formOf(first) !== formOf(last)) return (progress) => (progress < 0.5 ? (from as Color) : to);
  return (progress) => between(first, last, progress);
}

function between(first: Gradient, last: Gradient, progress: number): string {
  const { kind, repeats, keywords, isCircle, space } = first;
  const number = (from: number, to: number): string => (from + (to - from) * progress).toFixed(4);
  const length = ([pixels, percent]: Length, to: Length): string => {
    const share = `${number(percent, to[1])}%`;
    if (!pixels && !to[0]) return share;
    return `calc(${number(pixels, to[0])}px + ${share})`;
  };
  const stop = ({ color, at }: Stop, index: number): string => {
    const to = last.stops[index];
    const mixed = color && cssColor(mixColors(packColor(color), packColor(to.color as string), progress));
    return `${mixed ?? ''} ${at ? length(at, to.at as Length) : ''}`.trim();
  };

  const angle = `${number(first.angle, last.angle)}deg`;
  const centre = `at ${first.centre.map((each, axis) => length(each, last.centre[axis])).join(' ')}`;
  // An easing that overshoots may take a radius below 0, which only `calc()` may give.
  const radii = first.radii.map(
    (each, axis) => `calc(${length(each, last.radii[axis]).replace(/^calc\(|\)$/g, '')})`,
  );
  const heading = {
    linear: keywords ? `to ${keywords}` : angle,
    radial: `${isCircle ? 'circle' : 'ellipse'} ${keywords || radii.join(' ')} ${centre}`,
    conic: `from ${angle} ${centre}`,
  }[kind];
  return `${repeats ? 'repeating-' : ''}${kind}-gradient(${heading} in ${space}, ${first.stops.map(stop).join(', ')})`;
}

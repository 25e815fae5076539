import { type Color, packColor } from '../../../shared/color.js';
import type { Emitter, Range } from '../../../shared/emitter.js';
import type { Frame } from '../../assets/frame.js';
import { frameOf } from '../../assets/frame.js';
import { WHITE } from '../../render/looks/tint.js';

/** The numbers of one particle. Those before `Birth` are drawn from ranges. */
export const enum Field {
  /** Milliseconds. */
  Life,
  X,
  Y,
  Rotation,
  Spin,
  Scale,
  Color,
  Image,
  /** Drawn as a speed and an angle. */
  VelocityX,
  VelocityY,
  /** Drawn as a radius, then overwritten. */
  Birth,
  Count,
}

/** A colour over life has this many shades, which bounds the tinted copies that Canvas2D must make. */
export const SHADES = 64;

/** An emitter's data with its defaults filled in, in the form that births and drawing read fastest. */
export class EmitterSettings {
  /** The low end and the span of each field. */
  readonly ranges: Float64Array;
  readonly longestLife: number;
  readonly seed: number;
  readonly gravityX: number;
  readonly gravityY: number;
  readonly drag: number;
  readonly colors: Int32Array;
  readonly images: readonly Frame[];
  readonly scales: Float64Array;
  readonly alphas: Float64Array;
  readonly shades = new Int32Array(SHADES);

  constructor(emitter: Emitter) {
    const {
      life = 1000,
      area: [width, height] = [0, 0],
      gravity = 0,
      colors = [WHITE],
      images = [],
    } = emitter;
    const ranges: Range[] = [
      life,
      [-width / 2, width / 2],
      [-height / 2, height / 2],
      emitter.rotation ?? 0,
      emitter.spin ?? 0,
      emitter.scale ?? 1,
      [0, colors.length],
      [0, images.length],
      emitter.speed ?? 100,
      emitter.angle ?? [0, 2 * Math.PI],
      emitter.radius ?? 0,
    ];
    this.ranges = new Float64Array(
      ranges.flatMap((range) => (typeof range === 'number' ? [range, 0] : [range[0], range[1] - range[0]])),
    );
    this.longestLife = Math.max(...[life].flat());
    this.seed = scramble(((emitter.seed ?? Math.random()) * 2654435761) | 0);
    [this.gravityX, this.gravityY] = typeof gravity === 'number' ? [0, gravity] : gravity;
    this.drag = emitter.drag ?? 0;
    this.colors = Int32Array.from(colors, packColor);
    this.images = images.map(frameOf);
    this.scales = curveOf(emitter.scaleOverLife ?? [1]);
    this.alphas = curveOf(emitter.alphaOverLife ?? [1]);
    for (let shift = 0; shift < 32; shift += 8) {
      const channel = (color: Color): number => (packColor(color) >>> shift) & 255;
      const curve = curveOf((emitter.colorOverLife ?? [WHITE]).map(channel));
      for (let i = 0; i < SHADES; i++) this.shades[i] |= (sample(curve, i / (SHADES - 1)) + 0.5) << shift;
    }
  }

  /** Draws the fields of particle `id`. They depend on the seed and `id` alone, not on the ticks so far. */
  roll(id: number, fields: Float64Array, at: number): void {
    const { ranges } = this;
    const key = scramble(this.seed + id);
    for (let field = 0; field < Field.Count; field++) {
      fields[at + field] = ranges[field * 2] + (ranges[field * 2 + 1] * scramble(key + field)) / 2 ** 30;
    }
  }
}

/** Thirty well-mixed bits, which stay a small integer. */
function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 2;
}

/** The last point comes twice, so that `sample` needs no test for the end. */
function curveOf(points: readonly number[]): Float64Array {
  return new Float64Array([...points, points[points.length - 1]]);
}

export function sample(curve: Float64Array, progress: number): number {
  const position = progress * (curve.length - 2);
  const index = position | 0;
  return curve[index] + (curve[index + 1] - curve[index]) * (position - index);
}

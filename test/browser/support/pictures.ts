import { expect } from '@playwright/test';

export const CLEAR = [0, 0, 0, 0];
export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const WHITE = [255, 255, 255, 255];
export const BLACK = [0, 0, 0, 255];

/**
 * Runs `script` in the page on a new stage, and returns the pictures that it took with `shoot()`, then a last one.
 * The script also gets `solid(color, width, height)`, the images `red`, `green`, `blue` and `white` (10×10), and `data`.
 */
export async function pictures(page, options, script, data) {
  const shots = await page.evaluate(
    async ([options, source, data]) => {
      const worker = options.setUp && workerWith(options.setUp);
      const { setUp, ...rest } = options;
      const stage = await makeStage({ pixelRatio: 1, ...rest, ...(worker && { worker }) });
      const errors = [];
      stage.on('error', (error) => errors.push(error.message));
      const solid = (color, width = 10, height = width) => stage.loadImage(imageData(width, height, color));
      const [red, green, blue, white] = await Promise.all(
        [
          [255, 0, 0, 255],
          [0, 255, 0, 255],
          [0, 0, 255, 255],
          [255, 255, 255, 255],
        ].map((color) => solid(color)),
      );
      const shots = [];
      const shoot = async () => {
        const { width, height, data } = await stage.snapshot();
        shots.push({ width, height, data });
      };
      await new Function(`return ${source}`)()({ stage, solid, red, green, blue, white, shoot, data });
      await shoot();
      await stage.destroy();
      if (errors.length) throw new Error(errors.join('\n'));
      return shots;
    },
    [{ ...options, setUp: options.setUp && String(options.setUp) }, String(script), data],
  );
  return shots;
}

export function colorAt({ width, data }, x, y) {
  const at = (y * width + x) * 4;
  return [...data.subarray(at, at + 4)];
}

export function premultiply([red, green, blue, alpha]) {
  return [(red * alpha) / 255, (green * alpha) / 255, (blue * alpha) / 255, alpha];
}

/**
 * Checks every pixel against `model(x, y)`, which gets the pixel's centre and gives a premultiplied colour, or
 * null on a transformed edge. Premultiplied, because a faint pixel's straight colour is mostly rounding.
 */
export function expectPicture(picture, model, tolerance = 2) {
  const wrong = [];
  let checked = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const expected = model(x + 0.5, y + 0.5);
      if (!expected) continue;
      checked++;
      const allowed = typeof tolerance === 'function' ? tolerance(x + 0.5, y + 0.5) : tolerance;
      const actual = premultiply(colorAt(picture, x, y)).map(Math.round);
      if (expected.some((value, channel) => !(Math.abs(actual[channel] - Math.round(value)) <= allowed))) {
        wrong.push(`${x}, ${y} is [${actual}] and should be [${expected.map(Math.round)}]`);
      }
    }
  }
  expect(wrong.slice(0, 5), `${wrong.length} pixels are wrong`).toEqual([]);
  expect(checked, 'the model must speak for most pixels').toBeGreaterThan(
    (picture.width * picture.height) / 2,
  );
}

/** An upright rectangle. A shape tells whether a point is inside it, or null if it is too close to say. */
export function box(left, top, width, height) {
  return (x, y) => x >= left && x < left + width && y >= top && y < top + height;
}

/** The parallelogram from a corner along two sides. Pixels that its outline may touch are left open. */
export function slanted([left, top], [ux, uy], [vx, vy]) {
  const area = ux * vy - uy * vx;
  return (x, y) => {
    const u = ((x - left) * vy - (y - top) * vx) / area;
    const v = ((y - top) * ux - (x - left) * uy) / area;
    const depth = Math.min(
      (Math.min(u, 1 - u) * Math.abs(area)) / Math.hypot(vx, vy),
      (Math.min(v, 1 - v) * Math.abs(area)) / Math.hypot(ux, uy),
    );
    return Math.abs(depth) < 1 ? null : depth > 0;
  };
}

/** A rectangle turned clockwise about its top-left corner. */
export function turned(left, top, width, height, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return slanted([left, top], [width * cos, width * sin], [-height * sin, height * cos]);
}

export function within(...shapes) {
  return (x, y) => {
    const answers = shapes.map((shape) => shape(x, y));
    return answers.includes(false) ? false : answers.includes(null) ? null : true;
  };
}

/** On premultiplied channels from 0 to 1. */
export const BLENDS = {
  normal: (s, d, sa) => s + d * (1 - sa),
  add: (s, d) => Math.min(1, s + d),
  multiply: (s, d, sa, da) => s * d + s * (1 - da) + d * (1 - sa),
  screen: (s, d) => s + d - s * d,
};

/** A model of `[shape, straight colour, blend?]` layers, back to front. */
export function layers(...list) {
  return (x, y) => {
    let under = CLEAR;
    for (const [shape, color, blend = 'normal'] of list) {
      const inside = shape(x, y);
      if (inside === null) return null;
      if (!inside) continue;
      const over = premultiply(color).map((value) => value / 255);
      const below = under;
      under = over.map((value, channel) => BLENDS[blend](value, below[channel], over[3], below[3]));
    }
    return under.map((value) => value * 255);
  };
}

export const everywhere = () => true;

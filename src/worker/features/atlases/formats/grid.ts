import type { GridOptions } from '../../../../shared/assets.js';
import { fail, invalid } from '../../../../shared/errors.js';
import { type Cell, checkFrameCount } from './sheet.js';

/** Frame size, margin and spacing along one axis. */
export type Axis = [size: number, margin: number, spacing: number];

export function readGrid(options: GridOptions): [Axis, Axis] {
  const read = (key: keyof GridOptions, least: number, axis?: 'x' | 'y'): number => {
    const given = options?.[key];
    const value = axis ? (Object(given)[axis] ?? given ?? 0) : given;
    return Number.isInteger(value) && value >= least
      ? value
      : invalid(key, `a whole number from ${least} up${axis ? ', or { x, y }' : ''}`, value);
  };
  return [
    [read('frameWidth', 1), read('margin', 0, 'x'), read('spacing', 0, 'x')],
    [read('frameHeight', 1), read('margin', 0, 'y'), read('spacing', 0, 'y')],
  ];
}

/** Every whole cell of an image, row by row. */
export function cutGrid(
  [across, down]: Axis[],
  imageWidth: number,
  imageHeight: number,
  file: string,
): Cell[] {
  const count = ([size, margin, spacing]: Axis, length: number) =>
    Math.max(0, Math.floor((length - margin + spacing) / (size + spacing)));
  const place = ([size, margin, spacing]: Axis, index: number) => margin + index * (size + spacing);
  const columns = count(across, imageWidth);
  const length = columns * count(down, imageHeight);
  const [width] = across;
  const [height] = down;
  if (!length)
    fail('bad-atlas', `${file} is ${imageWidth}×${imageHeight}: no ${width}×${height} frame fits.`);
  checkFrameCount(file, length);
  return Array.from({ length }, (_, at) => ({
    name: String(at),
    x: place(across, at % columns),
    y: place(down, Math.floor(at / columns)),
    width,
    height,
    turns: 0,
    left: 0,
    top: 0,
    fullWidth: width,
    fullHeight: height,
  }));
}

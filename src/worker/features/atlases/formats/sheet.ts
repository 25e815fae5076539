import { AssetLimit } from '../../../../shared/asset-limits.js';
import type { Animation, Borders } from '../../../../shared/assets.js';
import { fail, show } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { Turns } from '../../../assets/frame.js';

/** One frame of a sheet, in the sheet's pixels. All but `x` and `y` are measured upright. */
export interface Cell {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  turns: Turns;
  /** Where the stored pixels go in the untrimmed frame. */
  left: number;
  top: number;
  fullWidth: number;
  fullHeight: number;
  /** Fractions of the untrimmed size. */
  pivotX?: number | undefined;
  pivotY?: number | undefined;
  duration?: number | undefined;
  /** Of the untrimmed frame. */
  borders?: Borders | undefined;
}

export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

export interface SheetPage {
  /** As the file names it; empty if it does not. */
  image: string;
  cells: Cell[];
  /** Named parts of cells. */
  slices?: Cell[];
  /** What the image's width and height should be, if the file says. */
  size?: number[] | undefined;
  /** Pixels to a stage unit. */
  scale?: number;
  premultiplied?: boolean;
}

/** What every format is read into. */
export interface Sheet {
  pages: SheetPage[];
  /** Animations by the positions of their frames. */
  tags?: [string, Animation<number>][];
  /** Animations by the names of their frames, which may be in a related file. */
  lists?: [string, string[]][];
  /** More files of the same atlas. */
  related?: string[];
}

export function badAtlas(file: string, problem: string, cause?: unknown): never {
  fail('bad-atlas', `${file} ${problem}. Check the file, or export it again.`, cause);
}

/** For a file that may well be sound. `what` follows "is". */
export function unknownFormat(file: string, what = 'in a format that cannot be read'): never {
  const formats =
    "TexturePacker or Aseprite JSON, Adobe Animate's spritemap JSON, Sparrow or Starling XML, a Cocos plist in XML, or a libGDX or Spine .atlas";
  fail('bad-atlas', `${file} is ${what}. An atlas can be ${formats}.`);
}

/** A page's size, where both are given as numbers. Nothing is cut by it, so anything else is passed over. */
export function sizeOf(width: unknown, height: unknown): number[] | undefined {
  const size = [width, height].map(Number);
  return size.every((side) => side > 0) ? size : undefined;
}

/** The borders around the part of a frame that stretches. */
export function bordersAround({ x, y, w, h }: Box, width: number, height: number): Borders {
  return [x, y, width - x - w, height - y - h];
}

export function checkFrameCount(file: string, count: number): void {
  checkLimit(`The number of frames in ${file}`, count, AssetLimit.Frames, 'Split it.');
}

export function checkAnimationSteps(file: string, count: number): void {
  checkLimit(`The length of the animations in ${file}`, count, AssetLimit.AnimationSteps, 'Split it.');
}

/** Reads a number of `owner`, written as one or as a string. Without a fallback it must be there. */
export function numberReader(file: string, owner: unknown) {
  return (key: string, value: unknown, fallback?: number): number => {
    value ??= fallback;
    const number = typeof value === 'string' && value.trim() ? Number(value) : value;
    if (typeof number === 'number' && Math.abs(number) < 1e9) return number;
    const problem = value === undefined ? `has no ${key}` : `has ${show(value)} as the ${key}`;
    return badAtlas(file, `${problem} for ${show(owner)}, where a number belongs`);
  };
}

export type NumberReader = ReturnType<typeof numberReader>;

export function isTrue(value: unknown): boolean {
  return value === true || value === 1 || (typeof value === 'string' && /^(true|1)$/i.test(value.trim()));
}

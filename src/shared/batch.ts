import type { FrameHandle } from './assets.js';
import type { Color } from './color.js';
import { fail } from './errors.js';
import { Column, type Props, propOf } from './props.js';

type NumberName = 'x' | 'y' | 'rotation' | 'scaleX' | 'scaleY' | 'alpha' | 'anchorX' | 'anchorY';

/** An array gives each item its value; a single value goes to every item. */
export type BatchNumbers = { [Name in NumberName]?: number | ArrayLike<number> };

export type BatchProps = BatchNumbers &
  Omit<Props, NumberName | 'image' | 'tint' | 'visible'> & {
    image?: FrameHandle | string | null | readonly (FrameHandle | null)[];
    tint?: Color | ArrayLike<Color>;
    visible?: boolean | ArrayLike<boolean | number>;
  };

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** Whether a checked prop is a list of numbers for the items. */
export function isColumn(name: string, value: unknown): value is ArrayBufferView<ArrayBuffer> {
  return ArrayBuffer.isView(value) && propOf(name).index < Column.FirstExtra;
}

export function checkFits(name: string, { length }: ArrayLike<unknown>, start: number, count: number): void {
  if (start + length <= count) return;
  fail(
    'invalid-value',
    `${name} has ${length} values from ${start} on, but the batch has ${count} items. Resize it first.`,
  );
}

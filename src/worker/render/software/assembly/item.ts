// The draw list's item, as ../../draw-list.ts lays it out.

export const ITEM_BYTES = 40;

export const NORMAL = 0;
export const ADD = 1;
export const MULTIPLY = 2;
export const SCREEN = 3;

@unmanaged
export class Item {
  a: f32;
  b: f32;
  c: f32;
  d: f32;
  x: f32;
  y: f32;
  region: u32;
  color: u32;
  state: u32;

  get blend(): i32 {
    return this.state & 3;
  }

  get nearest(): bool {
    return (this.state & 4) !== 0;
  }

  get clip(): u32 {
    return this.state >> 8;
  }
}

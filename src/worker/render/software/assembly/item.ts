// The draw list's item, as ../../draw-list.ts lays it out.

export const ITEM_BYTES = 40;

export const NORMAL = 0;
export const ADD = 1;
export const MULTIPLY = 2;
export const SCREEN = 3;

const KIND_MASK = 0xf0;
const SHAPE_KIND = 0x30;
export const SHAPE_MARGIN: f32 = 1;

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

  /** Only for an item that is not blank. */
  get isShape(): bool {
    return (this.state & KIND_MASK) === SHAPE_KIND;
  }

  get shape(): Shape {
    return changetype<Shape>(changetype<usize>(this) + ITEM_BYTES);
  }
}

/** The second slot of a shape. */
@unmanaged
export class Shape {
  halfWidth: f32;
  halfHeight: f32;
  radiusX: f32;
  radiusY: f32;
  lineX: f32;
  lineY: f32;
  region: u32;
  stroke: u32;
  state: u32;
  overlap: u32;
}

import type { SpriteReference } from '../sprite-reference.js';

export interface Line {
  readonly points:
    | readonly (readonly [x: number, y: number] | SpriteReference)[]
    | Float32Array
    | Float64Array;
}

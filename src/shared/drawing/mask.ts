import type { SpriteReference } from '../sprite-reference.js';

/**
 * `'shape'` cuts the children to the sprite's own shape. A sprite masks this one and its descendants by its alpha,
 * where it stands, and is not drawn itself. With `invert`, they show where it does not.
 */
export type Mask =
  'shape' | SpriteReference | { readonly sprite: SpriteReference; readonly invert?: boolean };

import type { SpriteReference } from '../sprite-reference.js';

/** The sprite's own shape, or another sprite's alpha. */
export type Mask =
  'shape' | SpriteReference | { readonly sprite: SpriteReference; readonly invert?: boolean };

import type { SpriteReference } from '../sprite-reference.js';

export interface BlobOptions {
  /** Pixels for each unit of the stage; 1 by default. */
  readonly scale?: number | undefined;
  /** `'image/png'` by default. */
  readonly type?: string | undefined;
  /** From 0 to 1, for a type that loses detail. */
  readonly quality?: number | undefined;
  /** Only this sprite and its descendants, upright and on no background. */
  readonly sprite?: SpriteReference | undefined;
}

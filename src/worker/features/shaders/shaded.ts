import type { SpriteThreadError } from '../../../shared/errors.js';
import type { Texture } from '../../assets/texture.js';
import type { Entry, EntryKind, Layer } from '../../render/draw-list.js';
import type { KeptShader } from './shader.js';

/** A quad whose texture the renderer makes from a layer of the same size, whenever the texture's version is new. */
export interface Shaded extends Entry {
  readonly kind: EntryKind.Shaded;
  readonly inputs: readonly [Layer];
  readonly texture: Texture;
  shader: KeptShader;
  /** Seconds. */
  time: number;
  /** The left, top, width and height of what `uv` spans, in the layer's pixels. */
  readonly area: Float32Array;
  /** The left, top, right and bottom of what it may paint, likewise. A layer has margins. */
  readonly edges: Float32Array;
  /** The width and height of `area` in the sprite's units. */
  readonly size: Float32Array;
  /** The renderer shows the layer as it is, until `compiled` resolves. */
  wait(compiled: Promise<unknown>): void;
  /** The renderer shows the layer as it is, for good. Only the first of equal errors is raised. */
  refuse(error: SpriteThreadError): void;
}

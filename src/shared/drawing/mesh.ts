import type { FrameHandle } from '../assets.js';

/** Triangles over a sprite's image. A mesh that leaves out `uvs` or `indices` keeps those of the one before it. */
export interface Mesh {
  /** An x and a y for each vertex, in the image's units from its top-left corner. */
  readonly vertices: ArrayLike<number>;
  /** The point of the image that each vertex shows, from 0 to 1 each way. By default the point that it lies on. */
  readonly uvs?: ArrayLike<number>;
  /** Three vertices for each triangle. By default the vertices in their order. */
  readonly indices?: ArrayLike<number>;
}

/** A ribbon along the way that a sprite has come, in its parent's space. */
export interface Trail {
  /** How long a point of it takes to taper away. */
  readonly ms: number;
  /** At the sprite. */
  readonly width: number;
  /** Stretched along it, with its right edge at the sprite. Without one it has the sprite's `fill` or `stroke`. */
  readonly image?: FrameHandle;
}

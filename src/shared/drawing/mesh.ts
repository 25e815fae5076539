import type { FrameHandle } from '../assets.js';

export interface Mesh {
  readonly vertices: ArrayLike<number>;
  readonly uvs?: ArrayLike<number>;
  readonly indices?: ArrayLike<number>;
}

export interface Trail {
  readonly ms: number;
  readonly width: number;
  readonly image?: FrameHandle;
}

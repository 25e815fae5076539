import type { FrameHandle } from '../../shared/assets.js';
import type { Region } from './texture.js';

/** Quarter turns clockwise that a packer gave a frame when it stored it. */
export type Turns = 0 | 1 | 2 | 3;

/** Tells this worker's frames from another's. */
export const workerToken = Math.floor(Math.random() * 2 ** 30);
let lastId = 0;

/** An image that a sprite can show: a whole file, or a part of a sheet. */
export class Frame implements FrameHandle {
  readonly $frame: number = ++lastId;
  readonly $worker: number = workerToken;
  /** @internal */
  unloaded = false;
  /** @internal The default anchor, in fractions of the untrimmed size. */
  pivotX = 0;
  /** @internal */
  pivotY = 0;
  /** @internal Where the stored pixels go once upright, in fractions of the untrimmed size. */
  trimX = 0;
  /** @internal */
  trimY = 0;
  /** @internal */
  trimWidth = 1;
  /** @internal */
  trimHeight = 1;
  /** @internal */
  turns: Turns = 0;
  /** @internal Set for a frame that can be rendered larger than `region`, such as an SVG. */
  scalable = false;
  /** @internal The stored pixels; null if there are none, or once the frame is unloaded. */
  region: Region | null = null;

  constructor(
    readonly name: string,
    /** The untrimmed size, in stage units. */
    readonly width: number,
    readonly height: number,
  ) {}

  toJSON(): FrameHandle {
    const { $frame, $worker, name, width, height } = this;
    return { $frame, $worker, name, width, height };
  }

  /**
   * @internal
   * `region` halved so many times across and down, as stored. Only a scalable frame is asked for negative
   * levels, which double it. This runs for each shrunk sprite in each frame, so the answer must be kept.
   */
  level(_across: number, _down: number): Region | null {
    return this.region;
  }
}

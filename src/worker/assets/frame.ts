import type { Borders, FrameHandle } from '../../shared/assets.js';
import { fail, show } from '../../shared/errors.js';
import { halve } from './shrink.js';
import type { Region } from './texture.js';

/** Quarter turns clockwise that a packer gave a frame when it stored it. */
export type Turns = 0 | 1 | 2 | 3;

/** Tells this worker's frames from another's. */
export const workerToken = Math.floor(Math.random() * 2 ** 30);
let lastId = 0;
/** @internal Those that handles can name. */
export const loadedFrames = new Map<number, Frame>();
/** Halving any image this often leaves one pixel. */
const LAST_LEVEL = 14;

/** An image that a sprite can show: a whole file, or a part of an atlas. */
export class Frame implements FrameHandle {
  readonly $frame: number = ++lastId;
  readonly $worker: number = workerToken;
  /** The borders that its atlas says are not to stretch, for the prop of this name. */
  declare nineSlice?: Borders;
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
  /** @internal Loaded as an image of its own, not as a part of an atlas or animation. */
  alone = false;
  /** @internal Set once a sprite has named it by this URL. */
  url: string | null = null;
  /** @internal The program has given it to something as a frame, so there is no telling when it is out of use. */
  taken = false;
  /** @internal The stored pixels; null if there are none, or once the frame is unloaded. */
  region: Region | null = null;
  #levels: Region[] | undefined;

  constructor(
    readonly name: string,
    /** The untrimmed size, in stage units. */
    readonly width: number,
    readonly height: number,
  ) {}

  toJSON(): FrameHandle {
    const { $frame, $worker, name, width, height, nineSlice, url } = this;
    return { $frame, $worker, name, width, height, ...(nineSlice && { nineSlice }), ...(url && { url }) };
  }

  /**
   * @internal
   * `region` halved so many times across and down, as stored. Only a scalable frame is asked for negative
   * levels, which double it. This runs for each shrunk sprite in each draw, so the answer must be kept.
   */
  level(across: number, down: number): Region | null {
    if (!this.region || (across <= 0 && down <= 0)) return this.region;
    across = Math.max(0, Math.min(across, LAST_LEVEL));
    down = Math.max(0, Math.min(down, LAST_LEVEL));
    const at = across * (LAST_LEVEL + 1) + down;
    this.#levels ??= [];
    if (!this.#levels[at]) {
      const larger = this.level(across && across - 1, down && down - 1) as Region;
      this.#levels[at] = halve(larger, across > 0, down > 0);
    }
    return this.#levels[at];
  }

  /** @internal With those of its shrunk copies. */
  get storedPixels(): number {
    const regions = [this.region, ...(this.#levels ?? [])];
    return regions.reduce((sum, region) => sum + (region ? region.width * region.height : 0), 0);
  }

  /** @internal Whether it or a shrunk copy is among the regions that `marks` has a 1 for. */
  isAmong(marks: Uint8Array): boolean {
    return [this.region, ...(this.#levels ?? [])].some((region) => region && marks[region.id]);
  }

  /** @internal */
  unload(): void {
    this.unloaded = true;
    this.region?.release();
    for (const level of this.#levels ?? []) level?.release();
    this.region = null;
    this.#levels = undefined;
  }
}

/** @internal */
export function frameOf({ $frame, $worker, name }: FrameHandle): Frame {
  if ($worker !== workerToken) {
    fail('foreign-handle', `The frame ${show(name)} belongs to another stage. Load it on this one.`);
  }
  const frame =
    loadedFrames.get($frame) ?? fail('unloaded', `The frame ${show(name)} was unloaded. Load it again.`);
  frame.taken = true;
  return frame;
}

export type Bitmap = ImageBitmap | ImageData | OffscreenCanvas;

/** The size of a buffer that each renderer makes and draws on by itself. */
export class RenderTarget {
  /** For the compiler alone, which would take any image for one of these. */
  declare readonly isTarget: true;
  width = 1;
  height = 1;
}

/** Pixels that renderers can sample: a decoded image, pixels that the engine has painted, or a layer's buffer. */
export class Texture {
  /** Goes up when any pixel changes. A renderer refreshes its copy when this differs from the one it has. */
  version = 0;

  constructor(
    public source: Bitmap | RenderTarget,
    /** True if pixels that a region covers can change. On a shared page they cannot, while that region lives. */
    readonly repaints = false,
  ) {}

  #users = 0;

  retain(): void {
    this.#users++;
  }

  release(): void {
    if (--this.#users > 0) return;
    for (const watcher of releaseWatchers) watcher.textureReleased?.(this);
    (this.source as ImageBitmap).close?.();
  }
}

export type Texels = Pick<Region, 'texture' | 'x' | 'y' | 'width' | 'height'>;

/** A rectangle of whole texels. Sampling clamps to it, so its neighbours do not bleed in. */
export class Region {
  /** Its index in `regions`, which is how a draw item names it. Never 0, and reused after `release`. */
  readonly id: number = freeIds.pop() ?? regions.length;

  constructor(
    readonly texture: Texture,
    readonly x = 0,
    readonly y = 0,
    readonly width = texture.source.width,
    readonly height = texture.source.height,
    /** 1 if the texels around it are those of whatever is drawn beside it, which filtering is then to reach into. */
    readonly gutter: 0 | 1 = 0,
  ) {
    regions[this.id] = this;
    texture.retain();
  }

  /** The texels that sampling reads. */
  get sampled(): Texels {
    const { texture, x, y, width, height, gutter } = this;
    return { texture, x: x - gutter, y: y - gutter, width: width + 2 * gutter, height: height + 2 * gutter };
  }

  /** Frees every renderer's copy. The caller sees to it that no draw item names the region any more. */
  release(): void {
    if (regions[this.id] !== this) return;
    for (const watcher of releaseWatchers) watcher.regionReleased?.(this);
    regions[this.id] = undefined;
    freeIds.push(this.id);
    this.texture.release();
  }
}

export interface ReleaseWatcher {
  regionReleased?(region: Region): void;
  /** The texture's last region has been released. */
  textureReleased?(texture: Texture): void;
}

/** Every live region of this worker, by id. */
export const regions: (Region | undefined)[] = [undefined];
export const releaseWatchers = new Set<ReleaseWatcher>();
const freeIds: number[] = [];

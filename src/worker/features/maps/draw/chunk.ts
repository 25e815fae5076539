import type { Frame } from '../../../assets/frame.js';
import { Region, RenderTarget, Texture } from '../../../assets/texture.js';
import { DrawList, EntryKind, type Layer } from '../../../render/draw-list.js';
import type { Lattice } from '../../../render/looks/lattice.js';
import { Raster } from '../../../render/looks/raster.js';
import { Pen } from '../../../render/pen.js';
import { Bounds } from '../../../scene/bounds.js';

/** A square of a map's picture, with a gutter one texel wide that holds what its neighbours begin with. */
export class Chunk {
  /** A texel is 2 to this power units wide. */
  level = 0;
  /** Which texels of that level it shows, the gutter left out. */
  readonly texels = new Bounds();
  key = -1;
  /** The draw that it was last wanted in. */
  usedIn = 0;
  /** The time at which its picture stops being right. */
  expires = -Infinity;
  isEmpty = false;
  /** Its tiles are not smoothed where they are stretched. */
  isCrisp = false;
  /** It has one colour for each tile. */
  isOverview = false;
  readonly #raster = new Raster();
  readonly #pen = new Pen(new DrawList());
  readonly #target = new RenderTarget();
  readonly #entry: Layer = {
    kind: EntryKind.Layer,
    region: 0,
    bounds: new Bounds(),
    list: this.#pen.list,
    texture: new Texture(this.#target, true),
  };

  /** Its texture may have been evicted while it did not show. */
  get isPainted(): boolean {
    return this.isEmpty || this.#raster.live;
  }

  /** Gives a pen whose pixels are its texels, the gutter's too. */
  beginList(): Pen {
    const pen = this.#pen;
    const { list, space } = pen;
    space.clip.right = list.width = this.texels.right - this.texels.left + 2;
    space.clip.bottom = list.height = this.texels.bottom - this.texels.top + 2;
    pen.cursor = 0;
    return pen;
  }

  /** Has the renderer composite what the pen was given. */
  endList(): void {
    const { list } = this.#pen;
    const { texture } = this.#entry;
    const target = this.#target;
    this.#pen.finish();
    this.isEmpty = list.count === 0;
    texture.version++;
    const isOwn = this.#frame?.region?.texture === texture;
    if (this.isEmpty || (isOwn && target.width === list.width && target.height === list.height)) return;
    target.width = list.width;
    target.height = list.height;
    this.#entry.region = this.#show(texture).id;
  }

  /** Shows these pixels instead of a list. */
  takePixels(pixels: ImageData): void {
    this.isEmpty = false;
    this.#show(new Texture(pixels, true));
  }

  /** Over the lattice's `edges`. */
  draw(pen: Pen, lattice: Lattice): void {
    if (this.isEmpty) return;
    const frame = this.#frame as Frame;
    lattice.draw(pen, frame);
    const entry = this.#entry;
    if (frame.region?.texture !== entry.texture) return;
    pen.list.measure(pen.cursor - 1, entry.bounds);
    pen.list.attach(pen.cursor - 1, entry);
  }

  release(): void {
    this.#raster.release();
  }

  get #frame(): Frame | undefined {
    return this.#raster.frames[0];
  }

  #show(texture: Texture): Region {
    const { width, height } = texture.source;
    // The new region comes first, so that the renderer keeps the texture.
    const region = new Region(texture, 1, 1, width - 2, height - 2, 1);
    this.#raster.release();
    this.#raster.add(region);
    return region;
  }
}

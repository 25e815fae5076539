import { checkLimit } from '../../../shared/limits.js';
import type { Frame } from '../../assets/frame.js';
import { bordered, repeated } from '../../assets/pixels.js';
import { Region, Texture } from '../../assets/texture.js';
import { ClipSlot } from '../../render/clip-slot.js';
import { State } from '../../render/draw-list.js';
import { lattice } from '../../render/looks/lattice.js';
import { densityOf, regionAt, unpack } from '../../render/looks/levels.js';
import { rasterOf, SharedRaster } from '../../render/looks/shared-frames.js';
import { scaleAcross, scaleDown, visiblePart } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import { Box } from '../../scene/geometry.js';

/** A smaller tile is repeated beforehand to this many texels, so that it takes few items. */
const LEAST_SIDE = 64;
/** In texels. A larger one is not worth a copy with a gutter. */
const LARGEST_COPIED = 2048 * 2048;
const MAX_TILES = 250_000;

/** An image, repeated: whole tiles under a clip. */
export class Pattern {
  /** Where one of the tiles lies. */
  readonly tile = new Box();
  readonly #clip = new ClipSlot();
  readonly #block = new SharedRaster();
  /** What the block was made from, how often it holds that, and which ways its gutter wraps. */
  #region: Region | null = null;
  #columns = 1;
  #rows = 1;
  #wrapsX = false;
  #wrapsY = false;

  /** Fills `pen.box`, and leaves the pen's space clipped to that. */
  draw(pen: Pen, frame: Frame): void {
    const { box } = pen;
    const { tile } = this;
    const visible = visiblePart(pen, box);
    const scaleX = scaleAcross(pen);
    const scaleY = scaleDown(pen);
    const scale = Math.max((scaleX * tile.width) / frame.width, (scaleY * tile.height) / frame.height);
    const region = visible && regionAt(frame, scale);
    if (!region) return;
    const block = this.#blockFor(pen, frame, region, scale);

    // Tiles under half a pixel have averaged out, so their size no longer shows.
    const width = Math.max(tile.width, 0.5 / scaleX) * (block ? this.#columns : 1);
    const height = Math.max(tile.height, 0.5 / scaleY) * (block ? this.#rows : 1);
    const left = startOfTile(visible.left, box.left + ((tile.left - box.left) % width), width);
    const top = startOfTile(visible.top, box.top + ((tile.top - box.top) % height), height);
    const columns = Math.ceil((visible.left + visible.width - left) / width);
    const rows = Math.ceil((visible.top + visible.height - top) / height);
    checkLimit('The number of tiles', columns * rows, MAX_TILES, 'Make the sprite smaller.');
    this.#clip.apply(pen);
    const { edges } = lattice;
    lattice.begin(pen);
    for (let row = 0; row < rows; row++) {
      edges.top = top + row * height;
      edges.bottom = top + (row + 1) * height;
      for (let column = 0; column < columns; column++) {
        edges.left = left + column * width;
        edges.right = left + (column + 1) * width;
        lattice.draw(pen, block ?? frame);
      }
    }
    lattice.end(pen);
  }

  release(): void {
    this.#clip.release();
    this.#block.release();
    this.#region = null;
  }

  /** A copy in which filtering runs on from one tile into the next. Null where the frame itself does as well. */
  #blockFor({ box, space }: Pen, frame: Frame, region: Region, scale: number): Frame | null {
    const { tile } = this;
    // A strip of hills that is one tile high must not have its foot bleed into its sky.
    const wrapsX = crossesEdge(box.left - tile.left, box.width, tile.width);
    const wrapsY = crossesEdge(box.top - tile.top, box.height, tile.height);
    const { held } = this.#block;
    // Once an axis wraps it goes on doing so, or a scrolling strip would have its block made again and again.
    const isSame = held !== undefined && region === this.#region;
    if (isSame && (this.#wrapsX || !wrapsX) && (this.#wrapsY || !wrapsY)) return held.frames[0];

    const density = densityOf(frame, region);
    const columns = wrapsX ? Math.ceil(LEAST_SIDE / Math.ceil(frame.width * density - 1e-6)) : 1;
    const rows = wrapsY ? Math.ceil(LEAST_SIDE / Math.ceil(frame.height * density - 1e-6)) : 1;
    const isFiltered = (wrapsX || wrapsY) && !(space.state & State.Nearest);
    const isCheap = region.width * region.height <= LARGEST_COPIED || scale > density;
    if (columns * rows === 1 && !(isFiltered && isCheap)) {
      this.#block.release();
      return null;
    }
    this.#region = region;
    this.#columns = columns;
    this.#rows = rows;
    this.#wrapsX = wrapsX;
    this.#wrapsY = wrapsY;
    return this.#block.take(['tiles', frame.$frame, region.width, region.height, wrapsX, wrapsY], () => {
      const image = bordered(repeated(unpack(frame, region), columns, rows), wrapsX, wrapsY);
      return rasterOf(new Region(new Texture(image), 1, 1, image.width - 2, image.height - 2, 1));
    }).frames[0];
  }
}

const crossesEdge = (start: number, length: number, size: number): boolean =>
  Math.floor(start / size) + 1 < (start + length) / size - 1e-9;

function startOfTile(position: number, origin: number, size: number): number {
  return origin + Math.floor((position - origin) / size) * size;
}

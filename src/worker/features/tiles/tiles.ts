import { checkLimit } from '../../../shared/limits.js';
import type { Frame } from '../../assets/frame.js';
import { repeated } from '../../assets/pixels.js';
import { Region, Texture } from '../../assets/texture.js';
import { ClipSlot } from '../../render/clip-slot.js';
import { BaseLook } from '../../render/looks/base-look.js';
import { densityOf, regionAt, unpack } from '../../render/looks/levels.js';
import { rasterOf, SharedRaster } from '../../render/looks/shared-frames.js';
import { scaleAcross, scaleDown, visiblePart } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';

/** A smaller tile is repeated beforehand to this many texels, so that it takes few items. */
const LEAST_SIDE = 64;
const MAX_TILES = 250_000;

/** The node's image, repeated: whole tiles under a clip. */
export class TilesLook extends BaseLook {
  readonly #clip = new ClipSlot();
  readonly #block = new SharedRaster();
  /** What the block was made from, and how often it holds that. */
  #region: Region | null = null;
  #columns = 1;
  #rows = 1;

  draw(pen: Pen): void {
    const { box } = pen;
    const { tileX, tileY, tileScale } = this.node.extras;
    const frame = this.node.frame as Frame;
    const visible = visiblePart(pen, box);
    const scaleX = scaleAcross(pen);
    const scaleY = scaleDown(pen);
    const region = visible && regionAt(frame, Math.max(scaleX, scaleY) * tileScale);
    if (!region) return;
    const isEvicted = this.#columns * this.#rows > 1 && !this.#block.held;
    if (region !== this.#region || isEvicted) this.#prepare(frame, region);
    const tile = this.#block.held?.frames[0] ?? frame;

    // Tiles under half a pixel have averaged out, so their size no longer shows.
    const width = Math.max(frame.width * tileScale, 0.5 / scaleX) * this.#columns;
    const height = Math.max(frame.height * tileScale, 0.5 / scaleY) * this.#rows;
    const left = startOfTile(visible.left, box.left + (tileX % width), width);
    const top = startOfTile(visible.top, box.top + (tileY % height), height);
    const columns = Math.ceil((visible.left + visible.width - left) / width);
    const rows = Math.ceil((visible.top + visible.height - top) / height);
    checkLimit('The number of tiles', columns * rows, MAX_TILES, 'Make the sprite smaller.');
    this.#clip.apply(pen);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        pen.frame(tile, left + column * width, top + row * height, width, height);
      }
    }
  }

  release(): void {
    this.#clip.release();
    this.#block.release();
    this.#region = null;
  }

  #prepare(frame: Frame, region: Region): void {
    const density = densityOf(frame, region);
    const columns = Math.ceil(LEAST_SIDE / Math.ceil(frame.width * density - 1e-6));
    const rows = Math.ceil(LEAST_SIDE / Math.ceil(frame.height * density - 1e-6));
    this.#region = region;
    this.#columns = columns;
    this.#rows = rows;
    if (columns * rows === 1) this.#block.release();
    else {
      this.#block.take(['tiles', frame.$frame, region.width, region.height], () =>
        rasterOf(new Region(new Texture(repeated(unpack(frame, region), columns, rows)))),
      );
    }
  }
}

function startOfTile(position: number, origin: number, size: number): number {
  return origin + Math.floor((position - origin) / size) * size;
}

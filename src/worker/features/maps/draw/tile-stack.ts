import type { Cell } from '../../../../shared/maps/grid.js';
import { State } from '../../../render/draw-list.js';
import { lattice } from '../../../render/looks/lattice.js';
import { PLANE, scaleAcross, scaleDown, visiblePart } from '../../../render/looks/view.js';
import type { Pen } from '../../../render/pen.js';
import { Bounds, type Edges } from '../../../scene/bounds.js';
import type { Box } from '../../../scene/geometry.js';
import { Matrix } from '../../../scene/matrix.js';
import type { TileLayer } from '../model/layers.js';
import type { Chunk } from './chunk.js';
import { ChunkCache } from './chunk-cache.js';
import { canPaintOverview, paintOverview } from './overview.js';
import { paintChunk } from './paint-chunk.js';
import type { Part } from './part.js';
import type { Survey } from './survey.js';
import type { TilePainter } from './tile-painter.js';

const CHUNK_SIDE = 256;
/** Vector art is drawn at up to 16 times its size. */
const FINEST_LEVEL = -4;
/** With more tiles in view than this, a cell that would be narrower than so many texels is given one colour. */
const MOST_TILES = 200_000;
const LEAST_CELL = 8;
/** A view that would take more, as that of a squashed map may, gets a coarser level. */
const MOST_CHUNKS = 640;

const rim = new Bounds();
const wanted = new Bounds();
const area = new Bounds();
const placed = new Bounds();
/** From the unit square of a chunk. */
const toDevice = new Matrix();
const found: Cell = { column: 0, row: 0 };

/**
 * Tile layers that lie one on another and move together. They are composited into chunks, on whole texels, and the
 * chunks are then scaled and turned as one image. So tiles meet as exactly at any zoom as at their own size, and a
 * draw costs a quad for each chunk in view.
 */
export class TileStack implements Part {
  readonly #chunks = new ChunkCache();
  readonly #bounds = new Bounds();

  constructor(readonly surveys: readonly Survey[]) {
    this.#measure();
  }

  get layer(): TileLayer {
    return this.surveys[0].layer;
  }

  get isAnimated(): boolean {
    return this.surveys.some((survey) => survey.isAnimated);
  }

  includeIn(out: Bounds): void {
    out.include(this.#bounds);
  }

  /** Returns whether its bounds or its animations may have changed. */
  cellChanged(survey: Survey, column: number, row: number): boolean {
    const { layer } = survey;
    const cell = layer.planes[0].get(column, row);
    const isNew = survey.include(cell);
    this.#chunks.expire(shift(area.copy(survey.around(column, row)), layer));
    if (!isNew && (cell === 0 || area.empty || this.#bounds.contains(area))) return false;
    // The gutters along the old rim repeat what is no longer the edge.
    area.copy(this.#bounds);
    if (!area.contains(this.#measure())) this.#chunks.expire(this.#bounds);
    return true;
  }

  /** For when the frames of its tiles have changed. */
  expire(): void {
    this.#chunks.expire(this.#bounds);
  }

  draw(pen: Pen, painter: TilePainter): void {
    const visible = visiblePart(pen, PLANE);
    if (!visible || this.#bounds.empty) return;
    const { cellWidth, cellHeight } = this.layer.grid;
    const cellLevel = Math.floor(Math.log2(Math.min(cellWidth, cellHeight)));
    let level = this.#levelFor(Math.max(scaleAcross(pen), scaleDown(pen)));
    while (this.#findChunks(visible, level) > MOST_CHUNKS) level++;
    const isFar = level > 0 && 2 ** (cellLevel - level) < LEAST_CELL && this.#isCrowded(visible, level);
    if (isFar) level = Math.max(level, cellLevel);
    if (this.#findChunks(visible, level) === 0) return;

    this.#chunks.begin(wanted.area);
    // Such a texel stands for many of the art's, so there is no crispness to keep.
    if (level > 0) pen.space.state &= ~State.Nearest;
    const isCrisp = (pen.space.state & State.Nearest) !== 0;
    toDevice.a = toDevice.d = CHUNK_SIDE * 2 ** level;
    toDevice.b = toDevice.c = toDevice.x = toDevice.y = 0;
    toDevice.multiply(pen.space.matrix, toDevice);
    lattice.begin(pen);
    for (let row = wanted.top; row < wanted.bottom; row++) {
      for (let column = wanted.left; column < wanted.right; column++) {
        if (isOutOfView(pen, column, row)) continue;
        const chunk = this.#chunkAt(level, column, row);
        if (chunk.isCrisp !== isCrisp || chunk.isOverview !== isFar) chunk.expires = -Infinity;
        chunk.isCrisp = isCrisp;
        chunk.isOverview = isFar;
        if (chunk.expires <= painter.time || !chunk.isPainted) this.#paint(chunk, painter);
        if (chunk.expires < painter.nextChange) painter.nextChange = chunk.expires;
        this.#findEdges(chunk, lattice.edges);
        chunk.draw(pen, lattice);
      }
    }
    lattice.end(pen);
  }

  hit(x: number, y: number): boolean {
    return this.surveys.some(({ map, layer: { grid, planes, offsetX, offsetY, scale } }) => {
      const { column, row } = grid.locate(x - offsetX / scale, y - offsetY / scale, found);
      return planes.some((plane) => {
        const tile = map.tileOf(plane.get(column, row));
        return tile?.frame || tile?.animation;
      });
    });
  }

  release(): void {
    this.#chunks.release();
  }

  /** The coarsest that has a texel for each device pixel, or else that of the tiles themselves. */
  #levelFor(scale: number): number {
    let density = 0;
    for (let i = 0; i < this.surveys.length; i++) {
      const survey = this.surveys[i];
      density = Math.max(density, survey.isScalable ? Infinity : survey.density);
    }
    const finest = Math.min(0, Math.max(FINEST_LEVEL, Math.floor(1e-6 - Math.log2(density))));
    return Math.min(48, Math.max(finest, Math.floor(1e-6 - Math.log2(scale)))) | 0;
  }

  /** Sets `rim` to the texels of a level that the picture has, and `wanted` to its chunks in view. Counts those. */
  #findChunks(visible: Box, level: number): number {
    const perUnit = 2 ** -level;
    const { left, top, right, bottom } = this.#bounds;
    // A texel is in if its centre is.
    rim.left = Math.ceil(left * perUnit - 0.5);
    rim.top = Math.ceil(top * perUnit - 0.5);
    rim.right = Math.ceil(right * perUnit - 0.5);
    rim.bottom = Math.ceil(bottom * perUnit - 0.5);
    wanted.left = Math.floor(Math.max(rim.left, visible.left * perUnit) / CHUNK_SIDE);
    wanted.top = Math.floor(Math.max(rim.top, visible.top * perUnit) / CHUNK_SIDE);
    wanted.right = Math.ceil(Math.min(rim.right, (visible.left + visible.width) * perUnit) / CHUNK_SIDE);
    wanted.bottom = Math.ceil(Math.min(rim.bottom, (visible.top + visible.height) * perUnit) / CHUNK_SIDE);
    return wanted.empty || rim.empty ? 0 : wanted.area;
  }

  /** It does not depend on where the view is, so that a pan never changes the answer. */
  #isCrowded({ width, height }: Box, level: number): boolean {
    const { left, top, right, bottom } = this.#bounds;
    const { stepX, stepY } = this.layer.grid;
    // However small a view is, it may straddle two chunks, and those are painted whole.
    const least = 2 * CHUNK_SIDE * 2 ** level;
    const across = Math.min(Math.max(width, least), right - left);
    const down = Math.min(Math.max(height, least), bottom - top);
    const cells = (across * down) / (stepX * stepY);
    return cells * this.surveys.length > MOST_TILES && canPaintOverview();
  }

  #chunkAt(level: number, column: number, row: number): Chunk {
    const chunk = this.#chunks.take(level, column, row);
    const { texels } = chunk;
    area.left = column * CHUNK_SIDE;
    area.top = row * CHUNK_SIDE;
    area.right = area.left + CHUNK_SIDE;
    area.bottom = area.top + CHUNK_SIDE;
    area.cutTo(rim);
    if (!(texels.contains(area) && area.contains(texels))) chunk.expires = -Infinity;
    texels.copy(area);
    return chunk;
  }

  /** Coarse texels may not divide the picture, so the outermost chunks are stretched to where the next map begins. */
  #findEdges({ texels, level }: Chunk, out: Bounds): void {
    const unit = 2 ** level;
    const bounds = this.#bounds;
    out.left = level > 0 && texels.left === rim.left ? bounds.left : texels.left * unit;
    out.top = level > 0 && texels.top === rim.top ? bounds.top : texels.top * unit;
    out.right = level > 0 && texels.right === rim.right ? bounds.right : texels.right * unit;
    out.bottom = level > 0 && texels.bottom === rim.bottom ? bounds.bottom : texels.bottom * unit;
  }

  #paint(chunk: Chunk, painter: TilePainter): void {
    const { nextChange } = painter;
    painter.nextChange = Infinity;
    if (chunk.isOverview) paintOverview(chunk, this.surveys, rim);
    else paintChunk(chunk, this.surveys, rim, this.#bounds, painter);
    chunk.expires = painter.nextChange;
    painter.nextChange = nextChange;
  }

  #measure(): Bounds {
    const bounds = this.#bounds.clear();
    for (const survey of this.surveys) bounds.include(shift(survey.includeIn(placed.clear()), survey.layer));
    return bounds;
  }
}

/** The corners of the rectangle around a turned view are. */
function isOutOfView({ space }: Pen, column: number, row: number): boolean {
  area.left = column;
  area.top = row;
  area.right = column + 1;
  area.bottom = row + 1;
  return placed.clear().includeUnder(toDevice, area).isFarFrom(space.clip);
}

/** From a layer's space to its stack's. */
function shift<Area extends Edges>(area: Area, { offsetX, offsetY, scale }: TileLayer): Area {
  area.left += offsetX / scale;
  area.top += offsetY / scale;
  area.right += offsetX / scale;
  area.bottom += offsetY / scale;
  return area;
}

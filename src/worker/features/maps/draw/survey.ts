import { Bounds, type Edges } from '../../../scene/bounds.js';
import { CellBits } from '../model/cells.js';
import type { TileLayer } from '../model/layers.js';
import type { MapModel } from '../model/map-model.js';

/** What drawing must know of the tiles that a layer uses. It only grows, as cells change. */
export class Survey {
  /** Around any of them, from the top-left corner of its cell. */
  readonly reach = new Bounds();
  isAnimated = false;
  /** Some tile can be made sharper than its file has it. */
  isScalable = false;
  /** The most texels that any has for one unit. */
  density = 0;
  /** For each id, a bit for each way of turning it that has been taken in. */
  readonly #seen: number[] = [];

  constructor(
    readonly map: MapModel,
    readonly layer: TileLayer,
  ) {
    for (const plane of layer.planes) plane.forEachTile((cell) => this.include(cell));
  }

  /** Returns whether the cell holds anything new. */
  include(cell: number): boolean {
    const id = cell & CellBits.Id;
    const way = cell & (CellBits.Diagonal | CellBits.ThirdTurn) ? 2 : 1;
    if (id === 0 || this.#seen[id] & way) return false;
    this.#seen[id] |= way;
    const tile = this.map.tiles[id];
    if (!tile || !(tile.frame || tile.animation)) return false;

    const { grid } = this.layer;
    const { frame, offsetX, offsetY, width, height } = tile;
    const bottom = grid.cellHeight + offsetY;
    const edges = { left: offsetX, top: bottom - height, right: offsetX + width, bottom };
    if (way === 1) this.reach.include(edges);
    else if (grid.shape.orientation !== 'hexagonal')
      this.reach.include({ ...edges, top: bottom - width, right: offsetX + height });
    else {
      const diagonal = Math.hypot(width, height);
      this.reach.include(new Bounds().copy(edges).pad((diagonal - width) / 2, (diagonal - height) / 2));
    }
    this.isAnimated ||= tile.animation !== null;
    this.isScalable ||= frame?.scalable === true;
    if (frame?.region) {
      const texels = frame.turns & 1 ? frame.region.height : frame.region.width;
      this.density = Math.max(this.density, texels / (frame.trimWidth * width));
    }
    return true;
  }

  /** Adds all that the layer may paint, before its offset. */
  includeIn(out: Bounds): Bounds {
    for (const { firstColumn, firstRow, lastColumn, lastRow } of this.layer.planes) {
      if (firstColumn > lastColumn || this.reach.empty) continue;
      // In a staggered grid the farthest cell may be the one beside a corner.
      const columns = [
        firstColumn,
        Math.min(firstColumn + 1, lastColumn),
        Math.max(lastColumn - 1, firstColumn),
        lastColumn,
      ];
      const rows = [firstRow, Math.min(firstRow + 1, lastRow), Math.max(lastRow - 1, firstRow), lastRow];
      for (const row of rows) for (const column of columns) out.include(this.around(column, row));
    }
    return out;
  }

  /** Around whatever a cell may paint. Valid until the next call. */
  around(column: number, row: number): Edges {
    const { grid } = this.layer;
    const left = grid.leftOf(column, row);
    const top = grid.topOf(column, row);
    ofCell.copy(this.reach);
    ofCell.left += left;
    ofCell.top += top;
    ofCell.right += left;
    ofCell.bottom += top;
    return ofCell;
  }
}

const ofCell = new Bounds();

import type { Frame } from '../../../assets/frame.js';
import { Lattice } from '../../../render/looks/lattice.js';
import type { Pen } from '../../../render/pen.js';
import { Box } from '../../../scene/geometry.js';
import { Matrix } from '../../../scene/matrix.js';
import { CellBits } from '../model/cells.js';
import type { TileObject } from '../model/layers.js';
import type { Tile } from '../model/tile.js';
import type { Survey } from './survey.js';
import type { CellVisitor } from './walk-cells.js';

/** By a cell's top three bits: where the corners of a tile go in the unit square. */
const POSES = Array.from({ length: 8 }, (_, bits) => {
  const pose = bits & 1 ? new Matrix().set(0, 1, 1, 0, 0, 0) : new Matrix();
  if (bits & 2) pose.multiply(new Matrix().set(1, 0, 0, -1, 0, 1), pose);
  if (bits & 4) pose.multiply(new Matrix().set(-1, 0, 0, 1, 1, 0), pose);
  return pose;
});

const turned = new Matrix();
const outer = new Matrix();
const box = new Box();

/** Writes single tiles as quads, at one moment of their animations. */
export class TilePainter implements CellVisitor {
  /** Milliseconds since the animations began. */
  time = 0;
  /** When the first of the tiles that it has drawn will show another frame. Whoever reads it resets it. */
  nextChange = Infinity;
  readonly #lattice = new Lattice();
  #pen: Pen | null = null;
  #alpha = 1;

  /** For cells. The pen is in their layer's space, with its alpha and tint. */
  begin(pen: Pen): void {
    this.#pen = pen;
    this.#alpha = pen.space.alpha;
    this.#lattice.begin(pen);
  }

  end(): void {
    const pen = this.#pen as Pen;
    pen.space.alpha = this.#alpha;
    this.#lattice.end(pen);
    this.#pen = null;
  }

  visit({ map, layer: { grid } }: Survey, cell: number, column: number, row: number): void {
    const tile = map.tileOf(cell);
    const frame = tile && this.#frameOf(tile);
    if (!frame) return;
    const pen = this.#pen as Pen;
    const { edges } = this.#lattice;
    const isHexagon = grid.shape.orientation === 'hexagonal';
    const isSwapped = !isHexagon && (cell & CellBits.Diagonal) !== 0;
    edges.left = grid.leftOf(column, row) + tile.offsetX;
    edges.bottom = grid.topOf(column, row) + grid.cellHeight + tile.offsetY;
    edges.right = edges.left + (isSwapped ? tile.height : tile.width);
    edges.top = edges.bottom - (isSwapped ? tile.width : tile.height);
    pen.space.alpha = this.#alpha * tile.alpha;
    const isTurned = isHexagon && (cell & (CellBits.Diagonal | CellBits.ThirdTurn)) !== 0;
    this.#lattice.draw(pen, frame, isTurned ? turnedPose(tile, cell) : POSES[cell >>> 29]);
  }

  /** The pen is in the object's layer, as for `begin`. */
  drawObject(pen: Pen, object: TileObject): void {
    const frame = this.#frameOf(object.tile);
    if (!frame) return;
    const { space } = pen;
    const { alpha, matrix } = space;
    const { left, top, width, height, flipX, flipY, rotation } = object;
    turned.a = turned.d = Math.cos(rotation);
    turned.b = Math.sin(rotation);
    turned.c = -turned.b;
    turned.x = object.x;
    turned.y = object.y;
    box.left = flipX ? left + width : left;
    box.top = flipY ? top + height : top;
    box.width = flipX ? -width : width;
    box.height = flipY ? -height : height;
    matrix.multiply(outer.copy(matrix), turned);
    space.alpha *= object.alpha;
    pen.cover(frame, box);
    space.alpha = alpha;
    matrix.copy(outer);
  }

  #frameOf({ frame, animation }: Tile): Frame | null {
    if (animation === null) return frame;
    let round = 0;
    for (let i = 0; i < animation.length; i++) round += animation[i].ms;
    let end = this.time - (this.time % round);
    let at = 0;
    for (end += animation[0].ms; end <= this.time && at + 1 < animation.length; ) end += animation[++at].ms;
    if (end < this.nextChange) this.nextChange = end;
    return animation[at].frame;
  }
}

/** A hexagonal tile is flipped, and then turned about its centre. */
function turnedPose({ width, height }: Tile, cell: number): Matrix {
  const angle = ((cell & CellBits.Diagonal ? 1 : 0) + (cell & CellBits.ThirdTurn ? 2 : 0)) * (Math.PI / 3);
  turned.a = turned.d = Math.cos(angle);
  turned.b = (Math.sin(angle) * width) / height;
  turned.c = (-Math.sin(angle) * height) / width;
  turned.x = (1 - turned.a - turned.c) / 2;
  turned.y = (1 - turned.b - turned.d) / 2;
  return turned.multiply(turned, POSES[(cell >>> 29) & 6]);
}

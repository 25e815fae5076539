import type { Interleaved } from '../../../render/compose.js';
import { PLANE, visiblePart } from '../../../render/looks/view.js';
import type { Pen, Space } from '../../../render/pen.js';
import { Bounds } from '../../../scene/bounds.js';
import { Flag, type Node } from '../../../scene/node.js';
import type { Layer, TileObject } from '../model/layers.js';
import { enterLayer, type Part } from './part.js';
import { ObjectPart, type ObjectVisitor } from './picture-parts.js';
import type { Placing } from './placing.js';
import type { Survey } from './survey.js';
import type { TilePainter } from './tile-painter.js';
import { TileStack } from './tile-stack.js';
import { type CellVisitor, walkCells } from './walk-cells.js';

/** A tile in a cell, or an object. */
class Standing {
  /** Where it meets the ground, in the node's space. */
  y = 0.5;
  layer!: Layer;
  object: TileObject | null = null;
  survey!: Survey;
  cell = 0;
  column = 0;
  row = 0;
}

const area = new Bounds();
const byY = (a: Standing, b: Standing): number => a.y - b.y;

/** Draws the tiles and the objects that are in view one by one, in among the children of their node. */
export class SortedTiles implements Interleaved, CellVisitor, ObjectVisitor {
  parts: readonly Part[] = [];
  readonly #node: Node;
  readonly #placing: Placing;
  readonly #painter: TilePainter;
  readonly #spare: Standing[] = [];
  readonly #inView: Standing[] = [];
  #count = 0;
  #drawn = 0;
  #isSorted = true;

  constructor(node: Node, placing: Placing, painter: TilePainter) {
    this.#node = node;
    this.#placing = placing;
    this.#painter = painter;
  }

  begin(pen: Pen): void {
    const outer = pen.space;
    this.#count = this.#drawn = 0;
    this.#isSorted = true;
    for (let i = 0; i < this.parts.length; i++) {
      const part = this.parts[i];
      if (part instanceof ObjectPart) {
        this.#enter(pen, outer, part.layer);
        part.walk(pen, this);
      } else if (part instanceof TileStack) {
        for (let j = 0; j < part.surveys.length; j++) this.#gather(pen, outer, part.surveys[j]);
      }
    }
    pen.space = outer;
    if (this.#isSorted) return;
    this.#inView.length = this.#count;
    this.#inView.sort(byY);
  }

  drawUpTo(pen: Pen, y: number): void {
    const outer = pen.space;
    const painter = this.#painter;
    const inView = this.#inView;
    while (this.#drawn < this.#count && inView[this.#drawn].y <= y) {
      const { layer, object } = inView[this.#drawn];
      this.#enter(pen, outer, layer);
      if (object) {
        painter.drawObject(pen, object);
        this.#drawn++;
        continue;
      }
      painter.begin(pen);
      for (; this.#drawn < this.#count; this.#drawn++) {
        const next = inView[this.#drawn];
        if (next.layer !== layer || next.y > y) break;
        painter.visit(next.survey, next.cell, next.column, next.row);
      }
      painter.end();
    }
    pen.space = outer;
  }

  visit(survey: Survey, cell: number, column: number, row: number): void {
    const { grid } = survey.layer;
    // The front of a square cell, and the middle of any other, whose front corner has open ground on both sides.
    const foot = grid.topOf(column, row) + grid.cellHeight / (grid.isOrthogonal ? 1 : 2);
    const standing = this.#add(survey.layer, foot);
    standing.object = null;
    standing.survey = survey;
    standing.cell = cell;
    standing.column = column;
    standing.row = row;
  }

  visitObject({ layer }: ObjectPart, object: TileObject): void {
    this.#add(layer, object.y).object = object;
  }

  #add(layer: Layer, foot: number): Standing {
    const at = this.#count++;
    this.#spare[at] ??= new Standing();
    const standing = this.#spare[at];
    const { d, y } = this.#placing.matrixOf(layer);
    standing.layer = layer;
    standing.y = d * (foot + layer.offsetY / layer.scale) + y;
    if (at > 0 && standing.y < this.#inView[at - 1].y) this.#isSorted = false;
    this.#inView[at] = standing;
    return standing;
  }

  #gather(pen: Pen, outer: Space, survey: Survey): void {
    this.#enter(pen, outer, survey.layer);
    const visible = visiblePart(pen, PLANE);
    if (!visible) return;
    area.left = visible.left;
    area.top = visible.top;
    area.right = visible.left + visible.width;
    area.bottom = visible.top + visible.height;
    walkCells(survey, area, this);
  }

  /** The children that were drawn last have left their own paint on the pen. */
  #enter(pen: Pen, outer: Space, layer: Layer): void {
    const node = this.#node;
    // A layer's buffer takes the node's paint instead.
    const hasPaint = !node.group?.layer;
    const { state } = outer;
    if (hasPaint) outer.state |= (node.flags & Flag.Blend) >> Flag.BlendShift;
    this.#placing.enter(pen, outer, layer);
    outer.state = state;
    pen.tint = hasPaint ? node.tint : 0xffffff;
    pen.stamp = node.stamp;
    enterLayer(pen, layer);
  }
}

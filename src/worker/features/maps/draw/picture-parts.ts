// The layers of a map that have no cells.
import { PLANE, visiblePart } from '../../../render/looks/view.js';
import type { Pen } from '../../../render/pen.js';
import { Bounds, type Edges, EVERYWHERE } from '../../../scene/bounds.js';
import { Matrix } from '../../../scene/matrix.js';
import { Pattern } from '../../tiles/pattern.js';
import type { ImageLayer, ObjectLayer, TileObject } from '../model/layers.js';
import { coverAbutting, enterLayer, type Part } from './part.js';
import type { TilePainter } from './tile-painter.js';

export class ImagePart implements Part {
  readonly isAnimated = false;
  readonly #pattern = new Pattern();

  constructor(readonly layer: ImageLayer) {}

  includeIn(out: Bounds): void {
    if (this.layer.frame) out.include(this.layer.repeatsX || this.layer.repeatsY ? EVERYWHERE : this.#edges);
  }

  draw(pen: Pen): void {
    const { frame, width, height, repeatsX, repeatsY } = this.layer;
    enterLayer(pen, this.layer);
    const visible = visiblePart(pen, PLANE);
    if (!frame || !visible || !(width * height > 0)) return;
    const { box } = pen;
    // A tile more on each side, so that the pattern always counts as repeating.
    box.left = repeatsX ? visible.left - width : 0;
    box.top = repeatsY ? visible.top - height : 0;
    box.width = repeatsX ? visible.width + 2 * width : width;
    box.height = repeatsY ? visible.height + 2 * height : height;
    this.#pattern.tile.width = width;
    this.#pattern.tile.height = height;
    if (repeatsX || repeatsY) this.#pattern.draw(pen, frame);
    else coverAbutting(pen, frame);
  }

  hit(x: number, y: number): boolean {
    const { frame, repeatsX, repeatsY } = this.layer;
    const { left, top, right, bottom } = this.#edges;
    return frame !== null && (repeatsX || (x >= left && x < right)) && (repeatsY || (y >= top && y < bottom));
  }

  release(): void {
    this.#pattern.release();
  }

  get #edges(): Edges {
    const { offsetX, offsetY, scale, width, height } = this.layer;
    const left = offsetX / scale;
    const top = offsetY / scale;
    return { left, top, right: left + width, bottom: top + height };
  }
}

export interface ObjectVisitor {
  visitObject(part: ObjectPart, object: TileObject): void;
}

export class ObjectPart implements Part, ObjectVisitor {
  readonly isAnimated: boolean;
  /** Four edges for each object, in the layer's space. */
  readonly #edges: Float64Array;
  readonly #bounds = new Bounds();
  #pen: Pen | null = null;
  #painter: TilePainter | null = null;

  constructor(readonly layer: ObjectLayer) {
    const { tileObjects, offsetX, offsetY, scale } = layer;
    const offset = new Matrix().set(1, 0, 0, 1, offsetX / scale, offsetY / scale);
    const around = new Bounds();
    this.isAnimated = tileObjects.some(({ tile }) => tile.animation !== null);
    this.#edges = new Float64Array(4 * tileObjects.length);
    for (const [at, object] of tileObjects.entries()) {
      const { left, top, width, height } = object;
      around.clear().includeUnder(matrixOf(object), { left, top, right: left + width, bottom: top + height });
      this.#edges.set([around.left, around.top, around.right, around.bottom], 4 * at);
      this.#bounds.includeUnder(offset, around);
    }
  }

  includeIn(out: Bounds): void {
    out.include(this.#bounds);
  }

  draw(pen: Pen, painter: TilePainter): void {
    enterLayer(pen, this.layer);
    this.#pen = pen;
    this.#painter = painter;
    this.walk(pen, this);
    this.#pen = null;
  }

  /** Visits those that may show, with a pen that is in the layer. */
  walk(pen: Pen, visitor: ObjectVisitor): void {
    const visible = visiblePart(pen, PLANE);
    if (!visible) return;
    const { left, top, width, height } = visible;
    const { tileObjects } = this.layer;
    const edges = this.#edges;
    for (let i = 0, at = 0; i < tileObjects.length; i++, at += 4) {
      if (edges[at] > left + width || edges[at + 1] > top + height) continue;
      if (edges[at + 2] < left || edges[at + 3] < top || !tileObjects[i].visible) continue;
      visitor.visitObject(this, tileObjects[i]);
    }
  }

  visitObject(_part: ObjectPart, object: TileObject): void {
    this.#painter?.drawObject(this.#pen as Pen, object);
  }

  hit(x: number, y: number): boolean {
    const { tileObjects, offsetX, offsetY, scale } = this.layer;
    const across = x - offsetX / scale;
    const down = y - offsetY / scale;
    const edges = this.#edges;
    return tileObjects.some((object, i) => {
      if (!object.visible || across < edges[4 * i] || across > edges[4 * i + 2]) return false;
      const { left, top, width, height } = object;
      const inside = matrixOf(object).invert().apply(across, down);
      return inside.x >= left && inside.x < left + width && inside.y >= top && inside.y < top + height;
    });
  }

  release(): void {}
}

function matrixOf({ x, y, rotation }: TileObject): Matrix {
  return new Matrix().set(
    Math.cos(rotation),
    Math.sin(rotation),
    -Math.sin(rotation),
    Math.cos(rotation),
    x,
    y,
  );
}

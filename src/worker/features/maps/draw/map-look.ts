import { packColor } from '../../../../shared/color.js';
import { BaseLook } from '../../../render/looks/base-look.js';
import { solidFrame } from '../../../render/looks/shared-frames.js';
import { scaleAcross, scaleDown } from '../../../render/looks/view.js';
import type { Pen } from '../../../render/pen.js';
import { Bounds, UNIT_SQUARE } from '../../../scene/bounds.js';
import { lookOf, repaint } from '../../../scene/look.js';
import { Matrix } from '../../../scene/matrix.js';
import { Flag } from '../../../scene/node.js';
import { ImageLayer, type Layer, ObjectLayer, TileLayer } from '../model/layers.js';
import type { KeptMap, MapWatcher } from '../model/map-model.js';
import { coverAbutting, multiply, type Part } from './part.js';
import { ImagePart, ObjectPart } from './picture-parts.js';
import { hasParallax, Placing } from './placing.js';
import { SortedTiles } from './sorted-tiles.js';
import { Survey } from './survey.js';
import { TilePainter } from './tile-painter.js';
import { TileStack } from './tile-stack.js';

/** In device pixels. Smaller cells are too many to draw one by one, and too small for their order to show. */
const LEAST_SORTED_CELL = 4;

const ofPart = new Bounds();
const scaling = new Matrix();
const toMap = new Matrix();

/** A map, or some of its layers. */
export class MapLook extends BaseLook implements MapWatcher {
  readonly pivotX = 0;
  readonly pivotY = 0;
  overhang = 0;
  extent: Bounds | undefined;
  #shown: KeptMap | null = null;
  #parts: Part[] = [];
  #isAnimated = false;
  #followsView = false;
  #isWatching = false;
  readonly #painter = new TilePainter();
  readonly #placing = new Placing();
  readonly #sorted = new SortedTiles(this.node, this.#placing, this.#painter);

  /** Off the stage it is not told of changes. */
  get outdated(): boolean {
    return !this.#isWatching;
  }

  override update(): void {
    const kept = this.node.extras.tilemap as KeptMap;
    this.width = kept.map.width;
    this.height = kept.map.height;
    if (kept !== this.#shown) this.release();
    this.#shown = kept;
    if (!this.node.scene) return;
    if (!this.#isWatching) {
      this.#isWatching = true;
      kept.map.watchers.add(this);
      this.#sorted.parts = this.#parts = partsOf(kept);
    } else if (kept.map.tiles.some((tile) => tile?.frame?.unloaded || tile?.frame?.scalable)) {
      for (const part of this.#parts) if (part instanceof TileStack) part.expire();
    }
    this.#measure();
  }

  advance(dt: number): boolean {
    const painter = this.#painter;
    // A tick may come before the first draw on the stage, which would find the animations.
    if (!this.#isWatching) lookOf(this.node);
    if (!this.#isAnimated) return false;
    painter.time += dt;
    if (painter.time >= painter.nextChange) {
      painter.nextChange = Infinity;
      this.#redraw();
    }
    return true;
  }

  cellChanged(layer: TileLayer, column: number, row: number): void {
    for (const part of this.#parts) {
      if (!(part instanceof TileStack)) continue;
      for (const survey of part.surveys) {
        if (survey.layer !== layer) continue;
        this.#redraw();
        if (part.cellChanged(survey, column, row)) this.#measure();
      }
    }
  }

  mapChanged(): void {
    if (this.#shown?.layers.length === 0) this.release();
    repaint(this.node);
  }

  draw(pen: Pen): void {
    const { node } = this;
    const { map, isWhole } = this.#shown as KeptMap;
    const { space: outer, tint } = pen;
    const placing = this.#placing;
    const parts = this.#parts;
    const isSorted = node.extras.sortByY && this.#hasLargeCells(pen);
    this.#painter.nextChange = Infinity;
    placing.update(node, map, this.#followsView);
    this.#interleave(isSorted);
    try {
      if (isWhole && map.background !== null) {
        pen.tint = multiply(packColor(tint), map.background);
        coverAbutting(pen, solidFrame());
      }
      placing.unflip(pen, node);
      for (let i = 0; i < parts.length; i++) {
        if (isSorted && !(parts[i] instanceof ImagePart)) continue;
        pen.tint = tint;
        placing.enter(pen, outer, parts[i].layer);
        parts[i].draw(pen, this.#painter);
      }
    } finally {
      pen.space = outer;
    }
    if (!isSorted || node.group) return;
    this.#sorted.begin(pen);
    this.#sorted.drawUpTo(pen, Infinity);
  }

  /** The pointer passes through empty cells, so that a roof does not cover all that is under its layer. */
  hit(x: number, y: number): number {
    const { node } = this;
    const { map, isWhole } = this.#shown as KeptMap;
    const placing = this.#placing;
    placing.update(node, map, this.#followsView);
    const inMap = toMap.copy(placing.map).invert().apply(x, y);
    const isInside = inMap.x >= 0 && inMap.x < map.width && inMap.y >= 0 && inMap.y < map.height;
    if (node.extras.hitArea === 'bounds') return isInside ? 0 : -1;
    if (isInside && isWhole && map.background !== null) return 0;
    const isHit = this.#parts.some((part) => {
      const point = placing.matrixOf(part.layer).invert().apply(x, y);
      return part.hit(point.x, point.y);
    });
    return isHit ? 0 : -1;
  }

  release(): void {
    this.#shown?.map.watchers.delete(this);
    for (const part of this.#parts) part.release();
    this.#sorted.parts = this.#parts = [];
    this.#isWatching = this.#isAnimated = false;
    this.#interleave(false);
  }

  /** Short of `repaint`, which would have all its pixels count as changed. */
  #redraw(): void {
    this.node.touch(this.node.group?.layer ? Flag.Repainted : 0);
  }

  #measure(): void {
    const { width, height } = this;
    const extent = (this.extent ?? new Bounds()).copy(UNIT_SQUARE);
    let isEndless = false;
    for (const part of this.#parts) {
      part.includeIn(ofPart.clear());
      scaling.a = part.layer.scale / width;
      scaling.d = part.layer.scale / height;
      if (ofPart.endless || !(width * height > 0)) isEndless = true;
      else extent.includeUnder(scaling, ofPart);
    }
    this.extent = width * height > 0 ? extent : undefined;
    this.#followsView = this.#parts.some(({ layer }) => hasParallax(layer));
    const { left, top, right, bottom } = extent;
    this.overhang = isEndless || this.#followsView ? Infinity : Math.max(-left, -top, right - 1, bottom - 1);
    this.#isAnimated = this.#parts.some(({ isAnimated }) => isAnimated);
    if (this.#isAnimated) this.node.wake();
  }

  #hasLargeCells(pen: Pen): boolean {
    const scale = Math.sqrt(scaleAcross(pen) * scaleDown(pen));
    const parts = this.#parts;
    for (let i = 0; i < parts.length; i++) {
      const { layer } = parts[i];
      if (layer instanceof TileLayer && layer.grid.cellHeight * scale < LEAST_SORTED_CELL) return false;
    }
    return true;
  }

  #interleave(isSorted: boolean): void {
    const { group } = this.node;
    if (!group || (group.between !== null) === isSorted) return;
    group.between = isSorted ? this.#sorted : null;
    group.slotsLost = true;
  }
}

function partsOf({ map, layers }: KeptMap): Part[] {
  const parts: Part[] = [];
  let surveys: Survey[] = [];
  const endStack = (): void => {
    if (surveys.length > 0) parts.push(new TileStack(surveys));
    surveys = [];
  };
  for (const layer of layers) {
    if (layer instanceof TileLayer) {
      if (surveys.length > 0 && !canStack(surveys[0].layer, layer)) endStack();
      surveys.push(new Survey(map, layer));
    } else if (
      layer instanceof ImageLayer ||
      (layer instanceof ObjectLayer && layer.tileObjects.length > 0)
    ) {
      endStack();
      parts.push(layer instanceof ImageLayer ? new ImagePart(layer) : new ObjectPart(layer));
    }
  }
  endStack();
  return parts;
}

const canStack = (under: Layer, over: Layer): boolean =>
  under.blend === 'normal' &&
  over.blend === 'normal' &&
  under.parallaxX === over.parallaxX &&
  under.parallaxY === over.parallaxY &&
  under.scale === over.scale;

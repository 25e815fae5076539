import { cssColor, packColor } from '../../../shared/color.js';
import { painted } from '../../assets/scratch-canvas.js';
import { Region, Texture } from '../../assets/texture.js';
import type { Raster } from '../../render/looks/raster.js';
import { RasterWindow } from '../../render/looks/raster-window.js';
import { type Context, rasterOf, SharedRaster, scratchContext } from '../../render/looks/shared-frames.js';
import { multiplyColors } from '../../render/looks/tint.js';
import { scaleAcross, scaleDown, showsLayers, visiblePart } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import { Box } from '../../scene/geometry.js';
import { boundsOfPath } from './path-bounds.js';

const VERBS = ['fill', 'stroke'] as const;
type Verb = (typeof VERBS)[number];

const ink = new Box();

/**
 * SVG path data, stretched over a rectangle. Fill and stroke are white masks under a tint, so shapes of one outline
 * share them, and a change of colour paints nothing. Where the fill would then show through the stroke, the two are
 * painted as one, in colour.
 */
export class PathShape {
  readonly bounds: Box;
  readonly #data: string;
  #filled = false;
  #line = 0;
  /** For a rectangle of this size, at 0, 0. */
  #outline: Path2D | undefined;
  #width = 0;
  #height = 0;

  readonly #masks = new SharedRaster();
  readonly #window = new RasterWindow();
  #stale = true;
  /** Whether it is painted as one, and in which colours. */
  #flat = false;
  #fill = 0;
  #stroke = 0;
  /** The scale that the pen last had, and what that was rounded up to. */
  #shownX = 0;
  #shownY = 0;
  #scaleX = 0;
  #scaleY = 0;

  /** Throws on bad data. */
  constructor(data: string) {
    this.#data = data;
    this.bounds = boundsOfPath(data);
  }

  setStyle(filled: boolean, line: number): void {
    if (filled === this.#filled && line === this.#line) return;
    this.#filled = filled;
    this.#line = line;
    this.#outline = undefined;
    this.#stale = true;
  }

  draw(pen: Pen, fill: number, stroke: number): void {
    const { box } = pen;
    const { matrix } = pen.space;
    matrix.x += matrix.a * box.left + matrix.c * box.top;
    matrix.y += matrix.b * box.left + matrix.d * box.top;
    this.#resize(box);
    const flat = this.#filled && this.#line > 0 && showsLayers(pen);
    this.#stale ||= flat !== this.#flat || (flat && (fill !== this.#fill || stroke !== this.#stroke));
    this.#flat = flat;
    this.#fill = fill;
    this.#stroke = stroke;
    const tint = packColor(pen.tint);
    const rescaled =
      Math.abs(scaleAcross(pen) / this.#shownX - 1) + Math.abs(scaleDown(pen) / this.#shownY - 1);
    let masks = this.#masks.held;
    if (!masks || this.#stale || !(rescaled < 1e-6) || !this.#window.whole) masks = this.#follow(pen);
    for (let i = 0; masks && i < masks.frames.length; i++) {
      if (!flat) pen.tint = multiplyColors(i === 0 && this.#filled ? fill : stroke, tint);
      pen.cover(masks.frames[i], this.#window.box);
    }
  }

  /** For a point measured from the rectangle's corner. Under Node, all of the rectangle counts. */
  contains(box: Box, x: number, y: number): boolean {
    const context = scratchContext();
    if (!context) return true;
    const outline = this.outlineOver(context, box);
    return (
      (this.#filled && context.isPointInPath(outline, x, y)) ||
      (this.#line > 0 && context.isPointInStroke(outline, x, y))
    );
  }

  /** The middle of the stroke, for a rectangle of this size at 0, 0. Sets the context up to stroke it. */
  outlineOver(context: Context, box: Box): Path2D {
    this.#resize(box);
    return this.#trace(context);
  }

  release(): void {
    this.#masks.release();
  }

  #resize({ width, height }: Box): void {
    if (width === this.#width && height === this.#height) return;
    this.#width = width;
    this.#height = height;
    this.#outline = undefined;
    this.#stale = true;
  }

  #trace(context: Context): Path2D {
    context.lineWidth = this.#line;
    context.lineJoin = context.lineCap = 'round';
    if (this.#outline) return this.#outline;
    const { left, top, width, height } = this.bounds;
    const a = width ? (this.#width - this.#line) / width : 1;
    const d = height ? (this.#height - this.#line) / height : 1;
    const e = (this.#width - a * width) / 2 - a * left;
    const f = (this.#height - d * height) / 2 - d * top;
    this.#outline = new Path2D();
    this.#outline.addPath(new Path2D(this.#data), { a, d, e, f });
    return this.#outline;
  }

  /** The masks for what shows, if anything does. */
  #follow(pen: Pen): Raster | undefined {
    const width = this.#width;
    const height = this.#height;
    // The edges of the rectangle fall between texels.
    const scaleX = Math.ceil(width * roundScaleUp(scaleAcross(pen)) - 1e-3) / width || 1 / width;
    const scaleY = Math.ceil(height * roundScaleUp(scaleDown(pen)) - 1e-3) / height || 1 / height;
    // A clear texel all round keeps them smooth between pixels and under rotation.
    ink.left = -1 / scaleX;
    ink.top = -1 / scaleY;
    ink.width = width + 2 / scaleX;
    ink.height = height + 2 / scaleY;
    const visible = visiblePart(pen, ink);
    if (!visible || !(this.#filled || this.#line > 0)) return undefined;
    this.#shownX = scaleAcross(pen);
    this.#shownY = scaleDown(pen);

    const { held } = this.#masks;
    const window = this.#window;
    const same = !this.#stale && scaleX === this.#scaleX && scaleY === this.#scaleY;
    if (held && same && window.covers(visible)) return held;
    this.#stale = false;
    this.#scaleX = scaleX;
    this.#scaleY = scaleY;
    window.place(pen, ink, visible, scaleX, scaleY);
    return this.#takeMasks();
  }

  #takeMasks(): Raster {
    const window = this.#window;
    const { left, top, columns, rows, scaleX, scaleY } = window;
    const flat = this.#flat;
    const mask = (...verbs: Verb[]): Region => {
      const image = painted(columns, rows, (context) => {
        window.enter(context);
        context.fillStyle = flat ? cssColor(this.#fill >>> 0) : '#fff';
        context.strokeStyle = flat ? cssColor(this.#stroke >>> 0) : '#fff';
        for (const verb of verbs) (context[verb] as (path: Path2D) => void)(this.#trace(context));
      });
      return new Region(new Texture(image));
    };
    const line = this.#line;
    // In texels, so that equal shapes in different units share too.
    const measures = [this.#width * scaleX, this.#height * scaleY, line * scaleX, line * scaleY].map(
      Math.fround,
    );
    const paint = flat ? [this.#fill, this.#stroke] : this.#filled;
    const verbs = VERBS.filter((verb) => (verb === 'fill' ? this.#filled : line > 0));
    return this.#masks.take([left, top, columns, rows, measures, paint, this.#data], () =>
      flat ? rasterOf(mask(...verbs)) : rasterOf(...verbs.map((verb) => mask(verb))),
    );
  }
}

/** Four steps to each doubling, which hold the usual pixel ratios exactly. */
function roundScaleUp(scale: number): number {
  const step = 2 ** (Math.floor(Math.log2(scale)) - 2);
  return Math.ceil(scale / step - 1e-6) * step;
}

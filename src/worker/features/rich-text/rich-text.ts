import { type Color, isGradient, packColor } from '../../../shared/color.js';
import type { Painting } from '../../assets/scratch-canvas.js';
import type { RasterWindow } from '../../render/looks/raster-window.js';
import type { Context } from '../../render/looks/shared-frames.js';
import { multiplyColors, WHITE } from '../../render/looks/tint.js';
import { scaleAcross, showsLayers } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import type { Box } from '../../scene/geometry.js';
import { Lettering } from '../text/lettering.js';
import { mayShowThrough } from '../text/text-style.js';
import { GlyphQuads } from './glyph-quads.js';
import { GlyphRun } from './glyph-run.js';
import { RichLayout } from './layout.js';
import { paintRuns } from './paint-runs.js';
import { ImageRun, type Run, TextRun } from './runs.js';

/**
 * Images and the glyphs of bitmap fonts are quads. All else is painted as one image under those: the browser's fonts,
 * strokes, gradients, and the glyphs of a distance field that are too large to keep.
 */
export class RichTextLook extends Lettering {
  readonly #layout = new RichLayout(this.node);
  readonly #glyphs = new GlyphQuads();
  /** What the image was last painted with. */
  #fill: Color | null = null;
  #stroke: Color | null = null;
  #strokeWidth = 0;
  #showsLayers = false;
  #quadRuns = 0;
  #hasGradient = false;
  /** How far the ink may reach beyond what was measured. */
  #margin = 0;
  #window = this.ink;

  get outdated(): boolean {
    return this.#layout.outdated;
  }

  override update(): void {
    const { version } = this.#layout;
    try {
      this.#layout.update();
    } finally {
      const { fill, stroke, strokeWidth } = this.node.extras;
      const outline = strokeWidth > 0 ? stroke : null;
      this.stale ||= version !== this.#layout.version || fill !== this.#fill;
      this.stale ||= outline !== this.#stroke || strokeWidth !== this.#strokeWidth;
      if (fill !== this.#fill) this.#hasGradient = isGradient(fill);
      this.#fill = fill;
      this.#stroke = outline;
      this.#strokeWidth = strokeWidth;
      this.#measureInk();
    }
  }

  override release(): void {
    super.release();
    this.#glyphs.release();
  }

  protected override drawInk(pen: Pen, visible: Box): void {
    const { runs } = this.#layout;
    // Only in a zoom is the scale to paint at not the one that shows.
    this.#glyphs.begin(pen, Math.abs(this.paintedX / scaleAcross(pen) - 1) > 1e-5);
    const isStroked = this.#stroke !== null;
    let isPainted = false;
    let quadRuns = 0;
    for (let i = 0; i < runs.length; i++) {
      const isQuads = this.#isQuads(runs[i]);
      if (isQuads) quadRuns++;
      isPainted ||= runs[i] instanceof TextRun && (isStroked || !isQuads);
    }
    // Quads that are faded or blended by themselves would show the stroke under them.
    const layered = isStroked && quadRuns > 0 && showsLayers(pen);
    this.stale ||= layered !== this.#showsLayers || quadRuns !== this.#quadRuns;
    this.#quadRuns = quadRuns;
    this.#showsLayers = layered;
    if (isPainted) super.drawInk(pen, visible);
    else this.dropRaster();

    const { tint } = pen;
    for (let i = 0; i < runs.length; i++) {
      const run = runs[i];
      if (run instanceof ImageRun) {
        if (run.isNear(visible, 0)) this.#drawImage(pen, run);
      } else if (this.#isQuads(run) && run.isNear(visible, 0)) {
        pen.tint = multiplyColors(packColor(this.#fillOf(run)), packColor(tint));
        this.#glyphs.draw(pen, run, visible);
        pen.tint = tint;
      }
    }
    this.#glyphs.end();
  }

  protected override rasterize(window: RasterWindow): Painting {
    this.#window = window.box;
    return super.rasterize(window);
  }

  protected paint(context: Context): void {
    const window = this.#window;
    const stroke = this.#stroke;
    const runs = this.#layout.runs.filter(
      (run): run is TextRun => run instanceof TextRun && run.isNear(window, this.#margin),
    );
    const fills = new Map<Color, TextRun[]>();
    let isHollow = this.#showsLayers || mayShowThrough(stroke ?? 0);
    for (const run of runs) {
      const fill = this.#fillOf(run);
      isHollow ||= mayShowThrough(fill);
      if (this.#isQuads(run)) continue;
      if (!fills.has(fill)) fills.set(fill, []);
      fills.get(fill)?.push(run);
    }
    const { box } = this.#layout;
    paintRuns(context, { box, window, runs, fills, stroke, strokeWidth: this.#strokeWidth, isHollow });
  }

  #isQuads(run: Run): run is GlyphRun {
    if (!(run instanceof GlyphRun)) return false;
    if (run.style.fill === null ? this.#hasGradient : isGradient(run.style.fill)) return false;
    return !run.font.isField || (this.#stroke === null && this.#glyphs.isSmall(run));
  }

  #fillOf(run: Run): Color {
    return run.style.fill ?? this.#fill ?? (run instanceof GlyphRun && run.font.hasColors ? WHITE : 0);
  }

  /** Its corner goes on a whole pixel, where an image at its own size is sharp. */
  #drawImage(pen: Pen, { frame, x, y, top, right, bottom }: ImageRun): void {
    const { paintedX, paintedY } = this;
    const left = Math.round(x * paintedX) / paintedX;
    pen.frame(frame, left, Math.round((y + top) * paintedY) / paintedY, right, bottom - top);
  }

  #measureInk(): void {
    const { box, runs } = this.#layout;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let size = 0;
    for (const run of runs) {
      left = Math.min(left, run.x + run.left);
      top = Math.min(top, run.y + run.top);
      right = Math.max(right, run.x + run.right);
      bottom = Math.max(bottom, run.y + run.bottom);
      size = Math.max(size, run.style.typeface.size);
    }
    // Hinting moves glyphs a little from where they were measured.
    const margin = 2 + size / 16 + (this.#stroke === null ? 0 : this.#strokeWidth);
    const { ink } = this;
    this.#margin = margin;
    this.width = box.width;
    this.height = box.height;
    ink.left = left - margin;
    ink.top = top - margin;
    ink.width = right - left + 2 * margin;
    ink.height = bottom - top + 2 * margin;
    const across = (Math.max(-left, right - box.width) + margin) / box.width;
    const down = (Math.max(-top, bottom - box.height) + margin) / box.height;
    this.overhang = runs.length > 0 ? Math.max(0, across, down) : 0;
  }
}

import { hasRoom } from '../../render/looks/raster.js';
import { type Context, SharedRaster } from '../../render/looks/shared-frames.js';
import { showsLayers } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import type { Box } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { GlyphSet } from './glyph-set.js';
import { TextLayout } from './layout.js';
import { Lettering } from './lettering.js';
import type { PiecedLine } from './pieces.js';

/** In device pixels. Larger glyphs would crowd their pages. */
const LARGEST_IN_PIECES = 128;

const toTexels = new Matrix();

export class TextLook extends Lettering {
  readonly #layout = new TextLayout(this.node, this.ink);
  readonly #glyphs = new SharedRaster<GlyphSet>();

  get outdated(): boolean {
    return this.#layout.outdated;
  }

  override update(): void {
    const layout = this.#layout;
    const { version, styleVersion } = layout;
    try {
      layout.update();
    } finally {
      this.width = layout.width;
      this.height = layout.height;
      this.overhang = layout.overhang;
      this.stale ||= layout.version !== version;
      if (layout.styleVersion !== styleVersion) this.#glyphs.release();
    }
  }

  override release(): void {
    super.release();
    this.#glyphs.release();
  }

  protected override drawInk(pen: Pen, visible: Box): void {
    const { style, lines, inPieces } = this.#layout;
    const { paintedX, paintedY } = this;
    const { matrix } = pen.space;
    // The fill must hide the stroke under it, which a piece that is faded or blended by itself would not.
    const isLayered = style.strokeWidth > 0 && (style.isTranslucent || showsLayers(pen));
    const isSmall = style.size * Math.max(paintedX, paintedY) <= LARGEST_IN_PIECES;
    if (!inPieces || isLayered || !isSmall || !hasRoom()) {
      this.#glyphs.release();
      super.drawInk(pen, visible);
      return;
    }
    this.dropRaster();
    const glyphs = this.#glyphSet();
    toTexels.a = 1 / glyphs.scaleX;
    toTexels.d = 1 / glyphs.scaleY;
    matrix.multiply(matrix, toTexels);
    for (let layer = 0; layer < style.verbs.length; layer++) {
      for (let i = 0; i < lines.length; i++)
        glyphs.drawLine(pen, style, lines[i].pieced as PiecedLine, lines[i], layer);
    }
  }

  protected paint(context: Context): void {
    const { style, lines } = this.#layout;
    style.paintLines(context, lines);
  }

  #glyphSet(): GlyphSet {
    const { paintedX, paintedY } = this;
    const { held, users } = this.#glyphs;
    // A set keeps all that it was ever asked for. One that has far more than its users need is left to them.
    if (held && held.frames.length > 1024 + 32 * users) this.#glyphs.retire();
    else if (held?.scaleX === paintedX && held.scaleY === paintedY) return held;
    const { font, fill, stroke, strokeWidth } = this.#layout.style;
    const key = [Math.fround(paintedX), Math.fround(paintedY), strokeWidth, fill, stroke, font];
    const glyphs = this.#glyphs.take(key, () => new GlyphSet(paintedX, paintedY));
    this.paintedX = glyphs.scaleX;
    this.paintedY = glyphs.scaleY;
    return glyphs;
  }
}

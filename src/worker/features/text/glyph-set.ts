import type { Frame } from '../../assets/frame.js';
import { Pages } from '../../assets/pages.js';
import { painted } from '../../assets/scratch-canvas.js';
import { Raster } from '../../render/looks/raster.js';
import type { Pen } from '../../render/pen.js';
import type { Piece, PiecedLine } from './pieces.js';
import type { TextStyle } from './text-style.js';

/** Browsers round a glyph's place to a quarter of a pixel or to a whole one. Within an eighth, both agree. */
const PHASES = 8;
/** The glyphs inside a run are rounded one by one, so it needs finer steps. */
const RUN_PHASES = 64;

/** Small, since a renderer copies all of a page for each new glyph. */
const pages = new Pages(512);

/** A piece as painted at one fraction of a texel. */
interface Glyph {
  /** One for each of the style's verbs. */
  readonly frames: Frame[];
  /** In texels, from its origin. */
  readonly left: number;
  readonly top: number;
}

/** The pieces that have been painted in one style at one scale. */
export class GlyphSet extends Raster {
  readonly #byText = new Map<string, Glyph[]>();

  constructor(
    readonly scaleX: number,
    readonly scaleY: number,
  ) {
    super();
  }

  /** Draws one layer of a line whose origin is at `x`, `y`, with a pen whose units are texels. */
  drawLine(
    pen: Pen,
    style: TextStyle,
    line: PiecedLine,
    origin: { x: number; y: number },
    layer: number,
  ): void {
    // Browsers put a baseline on a whole pixel.
    const row = Math.round(origin.y * this.scaleY);
    for (let i = 0; i < line.count; i++) {
      const piece = line.pieces[i];
      const x = (origin.x + line.offsets[i]) * this.scaleX;
      const column = Math.floor(x);
      const phase = Math.floor((x - column) * (piece.text.length > 1 ? RUN_PHASES : PHASES));
      const { frames, left, top } =
        this.#byText.get(piece.text)?.[phase] ?? this.#paint(style, piece, phase, x - column);
      const frame = frames[layer];
      pen.frame(frame, column + left, row + top, frame.width, frame.height);
    }
  }

  #paint(style: TextStyle, { text, metrics }: Piece, phase: number, fraction: number): Glyph {
    const { scaleX, scaleY } = this;
    // Hinting moves glyphs a little from where they were measured.
    const margin = style.size / 16 + style.strokeWidth;
    const left = Math.floor((-metrics.actualBoundingBoxLeft - margin) * scaleX) - 1;
    const top = Math.floor((-metrics.actualBoundingBoxAscent - margin) * scaleY) - 1;
    const columns = Math.ceil((metrics.actualBoundingBoxRight + margin) * scaleX) + 2 - left;
    const rows = Math.ceil((metrics.actualBoundingBoxDescent + margin) * scaleY) + 1 - top;
    const frames = style.verbs.map((verb) => {
      const image = painted(columns, rows, (context) => {
        context.transform(scaleX, 0, 0, scaleY, fraction - left, -top);
        style.paint(context, verb, [{ text, x: 0, y: 0 }]);
      });
      return this.add(pages.store(image));
    });
    const phases = this.#byText.get(text) ?? [];
    this.#byText.set(text, phases);
    phases[phase] = { frames, left, top };
    return phases[phase];
  }
}

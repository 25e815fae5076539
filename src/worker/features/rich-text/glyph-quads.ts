import type { Frame } from '../../assets/frame.js';
import { Pages } from '../../assets/pages.js';
import { State } from '../../render/draw-list.js';
import { Raster } from '../../render/looks/raster.js';
import { SharedRaster } from '../../render/looks/shared-frames.js';
import { scaleAcross, scaleDown } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import { Box } from '../../scene/geometry.js';
import type { BitmapFont } from './bmfont/bitmap-font.js';
import type { Glyph } from './bmfont/description.js';
import type { GlyphRun } from './glyph-run.js';

/** In device pixels. Larger glyphs would crowd their pages. */
const LARGEST = 160;
/** The fractions of a pixel that a glyph is kept at. */
const PHASES = 4;

const pages = new Pages(512);
const quad = new Box();

interface Sprite {
  readonly frame: Frame;
  /** In its own texels, from the pen on the baseline. */
  readonly left: number;
  readonly top: number;
}

/**
 * A font's glyphs at one scale, each made when it is first shown. A page's own texels would do as quads only at
 * their own size: shrunk, a glyph with no padding loses its edges, and each renderer another part of them.
 */
class ScaledGlyphs extends Raster {
  readonly #sprites = new Map<Glyph, Sprite[]>();

  constructor(
    readonly font: BitmapFont,
    readonly scaleX: number,
    readonly scaleY: number,
  ) {
    super();
  }

  spriteOf(glyph: Glyph, phase: number): Sprite {
    return this.#sprites.get(glyph)?.[phase] ?? this.#make(glyph, phase);
  }

  #make(glyph: Glyph, phase: number): Sprite {
    const { font, scaleX, scaleY } = this;
    const x = glyph.xoffset * scaleX + phase / PHASES;
    const y = glyph.yoffset * scaleY;
    // Room for filtering, here and by the renderer.
    const left = Math.floor(x - scaleX / 2) - 1;
    const top = Math.floor(y - scaleY / 2) - 1;
    const width = Math.ceil(x + (glyph.width + 0.5) * scaleX) + 1 - left;
    const height = Math.ceil(y + (glyph.height + 0.5) * scaleY) + 1 - top;
    const image = font.render(glyph, { width, height, scaleX, scaleY, x: x - left, y: y - top });
    const phases = this.#sprites.get(glyph) ?? [];
    this.#sprites.set(glyph, phases);
    phases[phase] = { frame: this.add(pages.store(image)), left, top };
    return phases[phase];
  }
}

/** Draws one look's runs of bitmap glyphs, and holds what they share with other looks. */
export class GlyphQuads {
  /** Those before `#used` have served in this draw. */
  readonly #holds: SharedRaster<ScaledGlyphs>[] = [];
  #used = 0;
  /** Texels for one of the sprite's units. */
  #densityX = 1;
  #densityY = 1;

  /** Begins a draw. In a zoom, sprites of all sizes share the glyphs of the next power of two. */
  begin(pen: Pen, isZooming: boolean): void {
    const across = scaleAcross(pen);
    const down = scaleDown(pen);
    this.#densityX = isZooming ? 2 ** Math.ceil(Math.log2(across)) : across;
    this.#densityY = isZooming ? 2 ** Math.ceil(Math.log2(down)) : down;
  }

  isSmall({ font, scale }: GlyphRun): boolean {
    return font.largest * scale * Math.max(this.#densityX, this.#densityY) <= LARGEST;
  }

  draw(pen: Pen, run: GlyphRun, visible: Box): void {
    const { font, glyphs, offsets, scale } = run;
    const { space } = pen;
    const { state } = space;
    // Large glyphs are kept at the font's own size, and the renderer magnifies them.
    const isMagnified = !this.isSmall(run) && scale * Math.max(this.#densityX, this.#densityY) > 1;
    const densityX = isMagnified ? 1 / scale : this.#densityX;
    const densityY = isMagnified ? 1 / scale : this.#densityY;
    if (isMagnified && font.isPixelArt) space.state |= State.Nearest;
    const scaled = this.#take(font, Math.fround(densityX * scale), Math.fround(densityY * scale));
    const baseline = isMagnified ? run.y * densityY : Math.round(run.y * densityY);
    const steps = font.isPixelArt ? 1 : PHASES;
    const from = visible.left - run.x;
    const to = from + visible.width;
    for (let i = 0; i < glyphs.length; i++) {
      const glyph = glyphs[i];
      const left = offsets[i] + glyph.xoffset * scale;
      if (glyph.width === 0 || left > to || left + glyph.width * scale < from) continue;
      const exact = (run.x + offsets[i]) * densityX;
      const x = isMagnified ? exact : Math.round(exact * steps) / steps;
      const column = isMagnified ? x : Math.floor(x);
      const sprite = scaled.spriteOf(glyph, ((x - column) * PHASES) | 0);
      quad.left = (column + sprite.left) / densityX;
      quad.top = (baseline + sprite.top) / densityY;
      quad.width = sprite.frame.width / densityX;
      quad.height = sprite.frame.height / densityY;
      pen.cover(sprite.frame, quad);
    }
    space.state = state;
  }

  /** Lets go of the glyphs that this draw did not use. */
  end(): void {
    while (this.#holds.length > this.#used) this.#holds.pop()?.release();
    this.#used = 0;
  }

  release(): void {
    this.#used = 0;
    this.end();
  }

  #take(font: BitmapFont, scaleX: number, scaleY: number): ScaledGlyphs {
    const holds = this.#holds;
    let at = 0;
    while (at < holds.length && !isAt(holds[at].held, font, scaleX, scaleY)) at++;
    const hold = holds[at] ?? new SharedRaster<ScaledGlyphs>();
    if (at >= this.#used) {
      holds[at] = holds[this.#used] ?? hold;
      holds[this.#used++] = hold;
    }
    return hold.held ?? takeAnew(hold, font, scaleX, scaleY);
  }
}

const isAt = (glyphs: ScaledGlyphs | undefined, font: BitmapFont, scaleX: number, scaleY: number): boolean =>
  glyphs?.font === font && glyphs.scaleX === scaleX && glyphs.scaleY === scaleY;

/** Apart from its caller, which would otherwise allocate for this closure in every draw. */
const takeAnew = (hold: SharedRaster<ScaledGlyphs>, font: BitmapFont, scaleX: number, scaleY: number) =>
  hold.take(['glyphs', font.id, scaleX, scaleY], () => new ScaledGlyphs(font, scaleX, scaleY));

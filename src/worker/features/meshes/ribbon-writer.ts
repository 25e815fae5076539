import { Frame } from '../../assets/frame.js';
import { Region, Texture } from '../../assets/texture.js';
import { State } from '../../render/draw-list.js';
import type { Pen } from '../../render/pen.js';
import { MeshEntry } from './mesh-entry.js';
import { Ribbon, Section } from './ribbon.js';
import { RibbonSilhouette } from './ribbon-silhouette.js';
import type { Track } from './track.js';
import { Corner } from './triangles.js';

const FEATHER_TEXELS = 256;
/** Where the three corners of a section start in `corners`: its centre, then its ends. */
const CENTRE = 0;
const LEFT = Corner.Floats;
const RIGHT = 2 * Corner.Floats;
/** The section before it comes after those. */
const BEFORE = 3 * Corner.Floats;

const corners = new Float64Array(2 * BEFORE);
const between = new Float64Array(Section.Size);
let feather: Frame | undefined;

/** A white column whose first texel is clear. With a texel for each pixel in from an edge, it smooths that edge. */
function featherFrame(): Frame {
  if (!feather) {
    const texels = new ImageData(1, FEATHER_TEXELS);
    texels.data.fill(255, 4);
    feather = new Frame('', 1, FEATHER_TEXELS);
    feather.region = new Region(new Texture(texels));
  }
  return feather;
}

/** Draws a track as a ribbon of triangles. */
export class RibbonWriter {
  readonly ribbon = new Ribbon();
  readonly entry = new MeshEntry();
  readonly #silhouette = new RibbonSilhouette(this.ribbon);

  /** With no image it is plain, in the pen's tint. Takes one slot. */
  write(pen: Pen, track: Track, image: Frame | null): void {
    const { ribbon, entry } = this;
    const { matrix, clip } = pen.space;
    const frame = image ?? featherFrame();
    ribbon.scale = Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    ribbon.hasCaps = !image;
    ribbon.trace(track);
    this.#silhouette.matrix.copy(matrix);
    entry.silhouette = image ? null : this.#silhouette;
    entry.triangles.begin(frame, clip);
    const { sections } = ribbon;
    const hairline = 0.5 / (ribbon.halfWidth * ribbon.scale);
    for (let at = 0; at < ribbon.length && frame.region; at += Section.Size) {
      const life = sections[at + Section.Life];
      const lifeBefore = at > 0 ? sections[at - Section.Size + Section.Life] : life;
      // The way that edges are smoothed changes at one pixel's width, and a triangle cannot span that.
      if (!image && lifeBefore < hairline && hairline < life) {
        const share = (life - hairline) / (life - lifeBefore);
        for (let i = 0; i < Section.Size; i++)
          between[i] = sections[at + i] + (sections[at - Section.Size + i] - sections[at + i]) * share;
        this.#placeSection(between, 0, false);
        this.#joinSections();
      }
      this.#placeSection(sections, at, image !== null);
      if (at > 0) this.#joinSections();
    }
    if (!image) pen.space.state &= ~State.Nearest;
    entry.write(pen, image ? null : frame.region);
  }

  #placeSection(sections: Float64Array, at: number, hasImage: boolean): void {
    corners.copyWithin(BEFORE, 0, BEFORE);
    const { halfWidth, scale } = this.ribbon;
    const { a, b, c, d, x, y } = this.#silhouette.matrix;
    const life = sections[at + Section.Life];
    const radius = halfWidth * life + (hasImage ? 0 : 0.5 / scale);
    for (
      let corner = CENTRE, way = at + Section.LeftX - 2;
      corner <= RIGHT;
      corner += Corner.Floats, way += 2
    ) {
      const across = sections[at + Section.X] + (corner === CENTRE ? 0 : sections[way] * radius);
      const down = sections[at + Section.Y] + (corner === CENTRE ? 0 : sections[way + 1] * radius);
      corners[corner + Corner.X] = a * across + c * down + x;
      corners[corner + Corner.Y] = b * across + d * down + y;
      corners[corner + Corner.U] = hasImage ? life : 0.5;
    }
    // Where it is narrower than a pixel it grows fainter instead.
    const pixels = radius * scale;
    const depth = Math.min(pixels < 1 ? 2 - 1 / pixels : pixels, FEATHER_TEXELS - 1);
    corners[CENTRE + Corner.V] = hasImage ? 0.5 : (0.5 + depth) / FEATHER_TEXELS;
    corners[LEFT + Corner.V] = hasImage ? 0 : 0.5 / FEATHER_TEXELS;
    corners[RIGHT + Corner.V] = hasImage ? 1 : 0.5 / FEATHER_TEXELS;
  }

  #joinSections(): void {
    for (let side: number = LEFT; side <= RIGHT; side += Corner.Floats) {
      this.#addTriangle(BEFORE + CENTRE, BEFORE + side, side);
      this.#addTriangle(BEFORE + CENTRE, side, CENTRE);
    }
  }

  #addTriangle(first: number, second: number, third: number): void {
    const { triangles } = this.entry;
    const { next } = triangles;
    for (let axis = 0; axis < Corner.Floats; axis++) {
      next[axis] = corners[first + axis];
      next[Corner.Floats + axis] = corners[second + axis];
      next[2 * Corner.Floats + axis] = corners[third + axis];
    }
    triangles.add();
  }
}

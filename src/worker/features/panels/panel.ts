import type { Frame } from '../../assets/frame.js';
import { Region, Texture } from '../../assets/texture.js';
import { BaseLook } from '../../render/looks/base-look.js';
import { lattice } from '../../render/looks/lattice.js';
import { regionAt, unpack } from '../../render/looks/levels.js';
import type { Raster } from '../../render/looks/raster.js';
import { rasterOf, SharedRaster } from '../../render/looks/shared-frames.js';
import { scaleAcross, scaleDown } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';

type Borders = readonly number[];

const xs = new Float64Array(4);
const ys = new Float64Array(4);

/** The node's image in nine slices, whose corners keep their size. */
export class PanelLook extends BaseLook {
  readonly #slices = new SharedRaster();
  /** What the slices were cut from. */
  #region: Region | null = null;
  #borders: Borders = [];

  draw(pen: Pen): void {
    const { box } = pen;
    const frame = this.node.frame as Frame;
    const borders = this.node.extras.nineSlice as Borders;
    // The pen shrinks each slice by itself, so no smaller level is wanted here.
    const region = frame.scalable
      ? regionAt(frame, Math.max(1, scaleAcross(pen), scaleDown(pen)))
      : frame.region;
    if (!region) return;
    const kept = region === this.#region && borders === this.#borders && this.#slices.held;
    const { frames: slices } = kept || this.#cut(frame, region, borders);

    // Corners that do not fit shrink together, as in CSS.
    const fit = Math.min(
      1,
      share(box.width, borders[0] + borders[2]),
      share(box.height, borders[1] + borders[3]),
    );
    divide(xs, box.left, box.width, borders[0] * fit, borders[2] * fit);
    divide(ys, box.top, box.height, borders[1] * fit, borders[3] * fit);
    const { edges } = lattice;
    lattice.begin(pen);
    for (let i = 0; i < 9; i++) {
      const column = i % 3;
      const row = (i / 3) | 0;
      edges.left = xs[column];
      edges.top = ys[row];
      edges.right = xs[column + 1];
      edges.bottom = ys[row + 1];
      lattice.draw(pen, slices[i]);
    }
    lattice.end(pen);
  }

  release(): void {
    this.#slices.release();
    this.#region = null;
  }

  #cut(frame: Frame, region: Region, borders: Borders): Raster {
    this.#region = region;
    this.#borders = borders;
    return this.#slices.take(['panel', frame.$frame, region.width, borders], () => {
      const image = unpack(frame, region);
      const texture = new Texture(image);
      const columns = spans(image.width, borders[0] / frame.width, borders[2] / frame.width);
      const rows = spans(image.height, borders[1] / frame.height, borders[3] / frame.height);
      return rasterOf(
        ...rows.flatMap(([y, height]) =>
          columns.map(([x, width]) => new Region(texture, x, y, width, height)),
        ),
      );
    });
  }
}

const share = (room: number, wanted: number): number => (wanted > 0 ? room / wanted : 1);

function divide(edges: Float64Array, start: number, length: number, first: number, last: number): void {
  edges[0] = start;
  edges[1] = start + first;
  edges[2] = start + length - last;
  edges[3] = start + length;
}

/** The start and length of three slices. Each has a texel at least, so borders that meet leave no hole. */
function spans(texels: number, first: number, last: number): number[][] {
  const span = (from: number, to: number): number[] => {
    const start = Math.max(0, Math.min(Math.round(from * texels), texels - 1));
    return [start, Math.max(1, Math.min(Math.round(to * texels), texels) - start)];
  };
  return [span(0, first), span(first, 1 - last), span(1 - last, 1)];
}

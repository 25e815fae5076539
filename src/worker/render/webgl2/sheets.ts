import { type Region, type ReleaseWatcher, regions, type Texture } from '../../assets/texture.js';
import { DrawList } from '../draw-list.js';
import { createSurface } from '../surface.js';
import type { Instances } from './instances.js';
import { Unit } from './shaders.js';
import { createTexture, Table } from './table.js';

/** The GPU's copy of a texture, or of one `part` of a texture that is too large for it. */
export interface Sheet {
  readonly id: number;
  readonly texture: Texture;
  readonly part: Region | undefined;
  readonly handle: WebGLTexture;
  version: number;
  /** For a cached group. */
  instances?: Instances;
}

/** The textures of one context. Each is uploaded when it is first drawn. */
export class Sheets implements ReleaseWatcher {
  /** Ids start at 1, and are reused. */
  readonly byId: Sheet[] = [];
  /** For each region, its rectangle, linked to the id of its sheet; 0 until `admit`. */
  readonly table: Table;
  readonly #gl: WebGL2RenderingContext;
  readonly #maxSide: number;
  readonly #byOwner = new Map<Texture | Region, Sheet>();
  readonly #freeIds: number[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#maxSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.table = new Table(gl, Unit.Regions);
  }

  /** Enters a region in the table, and gives the id of its sheet. */
  admit(regionId: number): number {
    const region = regions[regionId];
    if (!region) return 0;
    const { texture, x, y, width, height } = region;
    const { source } = texture;
    // Frames of an oversized atlas keep their full detail by getting a sheet each.
    const oversized = Math.max(source.width, source.height) > this.#maxSide;
    const part = oversized && !(source instanceof DrawList) ? region : undefined;
    let sheet = this.#byOwner.get(part ?? texture);
    if (!sheet) {
      const id = this.#freeIds.pop() ?? this.#byOwner.size + 1;
      const handle = createTexture(this.#gl, Unit.Upload, this.#gl.LINEAR);
      sheet = this.byId[id] = { id, texture, part, handle, version: -1 };
      this.#byOwner.set(part ?? texture, sheet);
    }
    this.table.put(regionId, part ? 0 : x, part ? 0 : y, width, height, sheet.id);
    return sheet.id;
  }

  /** The side of the sheet that stands for so many texels: what does not fit is squeezed. */
  fit(side: number): number {
    return Math.min(side, this.#maxSide);
  }

  /** Copies an image to its sheet, or gives a cached group's sheet its size. */
  upload({ handle, part, texture: { source } }: Sheet): void {
    const gl = this.#gl;
    const width = this.fit((part ?? source).width);
    const height = this.fit((part ?? source).height);
    gl.activeTexture(gl.TEXTURE0 + Unit.Upload);
    gl.bindTexture(gl.TEXTURE_2D, handle);
    if (source instanceof DrawList) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      return;
    }
    if (part) {
      const cut = createSurface(width, height, true);
      cut.drawImage(source, part.x, part.y, part.width, part.height, 0, 0, width, height);
      source = cut.canvas;
    }
    // The setting would apply to the tables too.
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  regionReleased(region: Region): void {
    this.table.put(region.id, 0, 0, 0, 0, 0);
    this.textureReleased(region);
  }

  textureReleased(owner: Texture | Region): void {
    const sheet = this.#byOwner.get(owner);
    if (!sheet) return;
    this.#gl.deleteTexture(sheet.handle);
    sheet.instances?.destroy();
    this.#byOwner.delete(owner);
    delete this.byId[sheet.id];
    this.#freeIds.push(sheet.id);
  }
}

import { drawPart, painted } from '../../assets/scratch-canvas.js';
import {
  type Region,
  type ReleaseWatcher,
  RenderTarget,
  regions,
  type Texture,
} from '../../assets/texture.js';
import { type DrawList, Item } from '../draw-list.js';
import { GL, MOST_IMAGES, Unit } from './constants.js';
import type { Instances } from './instances.js';
import { createTexture, Table } from './table.js';

/** The GPU's copy of a texture, or of one `part` of a texture that is too large for it. */
export interface GlTexture {
  readonly id: number;
  readonly texture: Texture;
  readonly part: Region | undefined;
  readonly handle: WebGLTexture;
  version: number;
  /** For a layer. */
  instances?: Instances;
  /** For a layer, which is cleared as it is drawn: the width and height that it has room for, as one number. */
  size?: number;
}

/** The ids of the textures that one draw call samples, by unit. */
export class TextureSet {
  readonly ids: Int32Array;
  size = 0;
  readonly #textures: Textures;

  constructor(textures: Textures) {
    this.#textures = textures;
    this.ids = new Int32Array(textures.perCall);
  }

  /** False if there is no room for it. It takes the place of one that has been released, if it can. */
  add(id: number): boolean {
    const { ids, size } = this;
    let free = size;
    for (let unit = 0; unit < size; unit++) {
      if (ids[unit] === id) return true;
      if (!this.#textures.byId[ids[unit]]) free = unit;
    }
    if (free === ids.length) return false;
    ids[free] = id;
    if (free === size) this.size++;
    return true;
  }
}

/** The textures of one context. Each is uploaded when it is first drawn. */
export class Textures implements ReleaseWatcher {
  /** Ids start at 1, and are reused. */
  readonly byId: (GlTexture | undefined)[] = [undefined];
  /** −1 until `admit`. */
  readonly idByRegion = [0];
  /** For each region, its rectangle, the id of its GL texture and its gutter. */
  readonly table: Table;
  /** How many of them one draw call can sample. */
  readonly perCall: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #maxSide: number;
  readonly #byOwner = new Map<Texture | Region, GlTexture>();
  readonly #freeIds: number[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#maxSide = gl.getParameter(GL.MAX_TEXTURE_SIZE);
    this.table = new Table(gl, Unit.Regions);
    // Firefox reports half of what WebGL2 promises when it resists fingerprinting, and holds shaders to that.
    const inFragment = gl.getParameter(GL.MAX_TEXTURE_IMAGE_UNITS) - 1;
    const inAll = gl.getParameter(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - Unit.FirstImage;
    // A lost context reports none.
    this.perCall = Math.max(1, Math.min(MOST_IMAGES, inFragment, inAll));
  }

  /** Enters a region in the table if it is new, and gives the id of its GL texture. */
  admit(regionId: number): number {
    const region = regions[regionId];
    if (!region) return 0;
    while (this.idByRegion.length <= regionId) this.idByRegion.push(-1);
    if (this.idByRegion[regionId] > 0) return this.idByRegion[regionId];
    const { texture, x, y, width, height } = region;
    const { source } = texture;
    // Frames of an oversized atlas keep their full detail by getting a GL texture each.
    const oversized = Math.max(source.width, source.height) > this.#maxSide;
    const part = oversized && !(source instanceof RenderTarget) ? region : undefined;
    const copy = this.copyOf(texture, part);
    this.table.put(regionId, part ? 0 : x, part ? 0 : y, width, height, copy.id, region.gutter);
    this.idByRegion[regionId] = copy.id;
    return copy.id;
  }

  /** Makes it if it is new, as yet with no pixels. */
  copyOf(texture: Texture, part?: Region): GlTexture {
    let copy = this.#byOwner.get(part ?? texture);
    if (!copy) {
      const id = this.#freeIds.pop() ?? this.#byOwner.size + 1;
      const handle = createTexture(this.#gl, Unit.Upload, GL.LINEAR);
      copy = this.byId[id] = { id, texture, part, handle, version: -1 };
      this.#byOwner.set(part ?? texture, copy);
    }
    return copy;
  }

  /** Admits a list's regions, and fills `set` with their textures. False if it cannot hold them all. */
  gather({ words, count }: DrawList, set: TextureSet): boolean {
    set.size = 0;
    for (let slot = 0; slot < count; slot++) {
      const id = this.admit(words[slot * Item.Words + Item.Region]);
      if (id && !set.add(id)) return false;
    }
    return true;
  }

  /** Uploads the images of a set that have changed. A layer's handler sees to its texture. */
  refresh({ ids, size }: TextureSet): void {
    for (let i = 0; i < size; i++) {
      const copy = this.byId[ids[i]];
      if (copy && !copy.instances && copy.version !== copy.texture.version) this.upload(copy);
    }
  }

  /** The side of the GL texture that stands for so many texels: what does not fit is squeezed. */
  fit(side: number): number {
    return Math.min(side, this.#maxSide);
  }

  /** Copies an image to its GL texture, or gives a layer's GL texture its size. */
  upload(copy: GlTexture): void {
    const gl = this.#gl;
    const { handle, part, texture } = copy;
    let { source } = texture;
    copy.version = texture.version;
    const width = this.fit((part ?? source).width);
    const height = this.fit((part ?? source).height);
    const size = copy.instances ? width * 2 ** 15 + height : NaN;
    if (size === copy.size) return;
    copy.size = size;
    gl.activeTexture(GL.TEXTURE0 + Unit.Upload);
    gl.bindTexture(GL.TEXTURE_2D, handle);
    if (source instanceof RenderTarget) {
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, width, height, 0, GL.RGBA, GL.UNSIGNED_BYTE, null);
      return;
    }
    if (part) {
      const whole = source;
      source = painted(width, height, (context) =>
        drawPart(context, whole, part.x, part.y, part.width, part.height, 0, 0, width, height),
      );
    }
    // The setting would apply to the tables too.
    gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, source);
    gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  regionReleased(region: Region): void {
    if (region.id < this.idByRegion.length) this.idByRegion[region.id] = -1;
    this.textureReleased(region);
  }

  textureReleased(owner: Texture | Region): void {
    const copy = this.#byOwner.get(owner);
    if (!copy) return;
    this.#gl.deleteTexture(copy.handle);
    copy.instances?.destroy();
    this.#byOwner.delete(owner);
    this.byId[copy.id] = undefined;
    this.#freeIds.push(copy.id);
  }
}

import { Region, RenderTarget, Texture } from '../../../assets/texture.js';
import { EntryKind } from '../../../render/draw-list.js';
import { Raster } from '../../../render/looks/raster.js';
import { GL } from '../../../render/webgl2/constants.js';
import type { Device } from '../../../render/webgl2/device.js';
import type { GlEntryHandler } from '../../../render/webgl2/draw-calls.js';
import type { Program } from '../../../render/webgl2/programs.js';
import type { GlTexture } from '../../../render/webgl2/textures.js';
import { type Pass, type Plane, Store } from '../plan.js';
import type { Filtered } from '../result.js';
import { PASS_SHADERS } from './shaders.js';

const GRAIN = 128;

/** They serve every filter. No list shows them, so they are evicted whenever buffers are short. */
const scratches = Array.from({ length: Store.Input }, () => new Raster());

/** One that holds the plane in its corner. */
function scratchFor({ store, width, height }: Plane): Texture {
  const raster = scratches[store];
  const old = raster.frames[0]?.region;
  if (old && old.width >= width && old.height >= height) return old.texture;
  const target = new RenderTarget();
  target.width = Math.max(Math.ceil(width / GRAIN) * GRAIN, old?.width ?? 0);
  target.height = Math.max(Math.ceil(height / GRAIN) * GRAIN, old?.height ?? 0);
  const texture = new Texture(target, true);
  raster.release();
  raster.add(new Region(texture));
  return texture;
}

/** Draws each pass of a filter from one texture onto the next. */
export class GlFilters implements GlEntryHandler<Filtered> {
  readonly #device: Device;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #programs: Record<string, Program> = {};
  /** By `Store`. */
  readonly #stores: GlTexture[] = [];
  readonly #planes = new Float32Array(8);

  constructor(device: Device) {
    this.#device = device;
    this.#framebuffer = device.gl.createFramebuffer();
    for (const [kind, shaders] of Object.entries(PASS_SHADERS))
      this.#programs[kind] = device.programs.add(shaders);
  }

  prepare({ result: { texture, plan, inputs } }: Filtered): void {
    const { gl, textures, handlers } = this.#device;
    const output = textures.copyOf(texture);
    if (output.version === texture.version) return;
    handlers.of(EntryKind.Layer).prepare?.(inputs[0]);
    this.#stores[Store.Input] = textures.copyOf(inputs[0].texture);
    this.#stores[Store.Output] = output;
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#framebuffer);
    gl.bindVertexArray(null);
    gl.disable(GL.BLEND);
    for (let index = 0; index < plan.passes.length; index++) this.#run(plan.passes[index]);
    gl.enable(GL.BLEND);
  }

  #run({ operation, from, to }: Pass): void {
    const { gl, textures } = this.#device;
    if (to.store < Store.Input) this.#stores[to.store] = textures.copyOf(scratchFor(to));
    const target = this.#stores[to.store];
    if (target.version !== target.texture.version) textures.upload(target);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, target.handle, 0);
    // A texture that is too large for the GPU is squeezed.
    const { width, height } = target.texture.source;
    const squeezeX = width / textures.fit(width);
    const squeezeY = height / textures.fit(height);
    gl.viewport(0, 0, Math.ceil(to.width / squeezeX), Math.ceil(to.height / squeezeY));

    const program = this.#programs[operation.kind];
    gl.useProgram(program.handle);
    this.#bind(0, from);
    this.#bind(1, operation.kind === 'underlay' ? operation.front : from);
    gl.uniform4fv(program.uniform('planes'), this.#planes);
    const { scaleX, scaleY, shiftX, shiftY } = operation.kind === 'resample' ? operation : IN_PLACE;
    const x = (to.left - shiftX) * scaleX - from.left;
    const y = (to.top - shiftY) * scaleY - from.top;
    gl.uniform4f(program.uniform('toSource'), scaleX * squeezeX, scaleY * squeezeY, x, y);
    if (operation.kind === 'underlay') {
      gl.uniform2f(
        program.uniform('toFront'),
        from.left - operation.front.left,
        from.top - operation.front.top,
      );
      gl.uniform4fv(program.uniform('paint'), operation.color);
    } else if (operation.kind === 'color') {
      gl.uniform4fv(program.uniform('matrices'), operation.matrices);
      gl.uniform1i(program.uniform('count'), operation.functions.length);
    } else if (operation.kind !== 'resample') {
      gl.uniform3iv(program.uniform('taps'), operation.taps);
      gl.uniform1i(program.uniform('count'), operation.taps.length / 3);
    }
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
  }

  #bind(index: number, plane: Plane): void {
    const { handle, texture } = this.#stores[plane.store];
    this.#device.bindImage(index, handle);
    this.#planes[index * 4] = plane.width;
    this.#planes[index * 4 + 1] = plane.height;
    this.#planes[index * 4 + 2] = 1 / texture.source.width;
    this.#planes[index * 4 + 3] = 1 / texture.source.height;
  }
}

const IN_PLACE = { scaleX: 1, scaleY: 1, shiftX: 0, shiftY: 0 };

import { EntryKind } from '../../render/draw-list.js';
import { GL } from '../../render/webgl2/constants.js';
import type { Device } from '../../render/webgl2/device.js';
import type { GlEntryHandler } from '../../render/webgl2/draw-calls.js';
import type { Program } from '../../render/webgl2/programs.js';
import type { Shaders } from '../../render/webgl2/shaders.js';
import type { Masked } from './masked-buffer.js';

const enum Factor {
  Zero = 0,
  SourceAlpha = 0x0302,
}

/** Covers the target with a texture of its own size. */
const COPY: Shaders = [
  /* glsl */ `
    void main() {
      gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
    }
  `,
  /* glsl */ `
    uniform mediump sampler2D images[1];
    out mediump vec4 color;
    void main() {
      color = texelFetch(images[0], ivec2(gl_FragCoord), 0);
    }
  `,
];

/** Draws the contents on their texture, and blends the matte into that. */
export class MaskedTextures implements GlEntryHandler<Masked> {
  readonly #device: Device;
  readonly #program: Program;

  constructor(device: Device) {
    this.#device = device;
    this.#program = device.programs.add(COPY);
  }

  prepare({ inputs, invert }: Masked): void {
    const { gl, textures, handlers } = this.#device;
    const contents = inputs[0];
    const matte = inputs[1];
    if (textures.copyOf(contents.texture).version === contents.texture.version) return;
    const layers = handlers.of(EntryKind.Layer);
    layers.prepare?.(matte);
    // This leaves the contents' texture as the target.
    layers.prepare?.(contents);
    gl.useProgram(this.#program.handle);
    this.#device.bindImage(0, textures.copyOf(matte.texture).handle);
    gl.bindVertexArray(null);
    gl.blendFunc(Factor.Zero, invert ? GL.ONE_MINUS_SRC_ALPHA : Factor.SourceAlpha);
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
  }
}

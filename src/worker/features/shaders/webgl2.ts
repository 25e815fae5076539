import type { Uniforms } from '../../../shared/drawing/shader.js';
import { SpriteThreadError } from '../../../shared/errors.js';
import { EntryKind } from '../../render/draw-list.js';
import { GL, Unit } from '../../render/webgl2/constants.js';
import type { Device } from '../../render/webgl2/device.js';
import type { GlEntryHandler } from '../../render/webgl2/draw-calls.js';
import type { Program } from '../../render/webgl2/programs.js';
import type { Shaders } from '../../render/webgl2/shaders.js';
import type { Shaded } from './shaded.js';

/** Those that were used longest ago are compiled again at their next use. */
const MOST_PROGRAMS = 128;

const VERTEX = /* glsl */ `
  void main() {
    gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
  }
`;

/** Names with a prefix leave the plain ones to users. */
const GIVEN = /* glsl */ `
  uniform mediump sampler2D st_image;
  uniform vec4 st_area, st_edges;
  uniform vec2 size;
  uniform float time;
  out vec4 st_color;
  vec4 shade(vec2 uv);
  vec4 pixel(vec2 uv) {
    vec2 at = st_area.xy + uv * st_area.zw, texels = vec2(textureSize(st_image, 0));
    vec2 cover = clamp(min(at, texels - at) + .5, 0., 1.);
    return textureLod(st_image, at / texels, 0.) * cover.x * cover.y;
  }
  void main() {
    vec4 color = clamp(shade((gl_FragCoord.xy - st_area.xy) / st_area.zw), 0., 1.);
    vec2 cover = clamp(min(gl_FragCoord.xy - st_edges.xy, st_edges.zw - gl_FragCoord.xy) + .5, 0., 1.);
    st_color = vec4(min(color.rgb, color.a), color.a) * cover.x * cover.y;
  }
`;

const typeOf = (value: Uniforms[string]): string =>
  typeof value === 'number' ? 'float' : `vec${value.length}`;

function shadersFor(source: string, uniforms: Uniforms): Shaders {
  const code = source.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ' ');
  const declarations = Object.entries(uniforms)
    .filter(([name]) => !new RegExp(`\\buniform\\b[^;]*\\b${name}\\b`).test(code))
    .map(([name, value]) => `uniform ${typeOf(value)} ${name};`);
  return [VERTEX, `${GIVEN}${declarations.join('')}\n#line 1\n${source}`];
}

function compileError(log: string, source: string): SpriteThreadError {
  const [, line, reason] = /\b0[:(](\d+)\)?\s*:\s*(.*)/.exec(log) ?? [];
  const text = source.split(/\r\n?|\n/)[Number(line) - 1]?.trim();
  const message = text
    ? `A shader does not compile, at line ${line}: ${reason}. That line is: ${text}`
    : `A shader does not compile: ${log}. It must define vec4 shade(vec2 uv).`;
  return new SpriteThreadError('invalid-value', message);
}

interface Compilation {
  readonly program: Program;
  readonly done: Promise<void>;
  /** Null once it has linked; undefined until the driver has said. */
  error?: SpriteThreadError | null;
  lastUse: number;
}

export class GlShading implements GlEntryHandler<Shaded> {
  readonly #device: Device;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #unchanged: Program;
  readonly #bySource = new Map<string, Compilation>();
  /** Spares each draw the making of a key. */
  readonly #byUniforms = new WeakMap<Uniforms, Compilation>();
  #uses = 0;

  constructor(device: Device) {
    this.#device = device;
    this.#framebuffer = device.gl.createFramebuffer();
    this.#unchanged = device.programs.add(shadersFor('vec4 shade(vec2 uv){return pixel(uv);}', {}));
  }

  prepare(entry: Shaded): void {
    const { gl, textures, handlers } = this.#device;
    const target = textures.copyOf(entry.texture);
    if (target.version === entry.texture.version) return;
    const [layer] = entry.inputs;
    handlers.of(EntryKind.Layer).prepare?.(layer);
    textures.upload(target);
    const program = this.#programFor(entry);
    const { uniforms } = entry.shader;
    gl.useProgram(program.handle);
    // Either can be smaller than the list, where the GPU allows no more.
    const { width, height } = layer.list;
    const across = textures.fit(width) / width;
    const down = textures.fit(height) / height;
    const { area, edges } = entry;
    gl.uniform4f(
      program.uniform('st_area'),
      area[0] * across,
      area[1] * down,
      area[2] * across,
      area[3] * down,
    );
    gl.uniform4f(
      program.uniform('st_edges'),
      edges[0] * across,
      edges[1] * down,
      edges[2] * across,
      edges[3] * down,
    );
    gl.uniform2fv(program.uniform('size'), entry.size);
    gl.uniform1f(program.uniform('time'), entry.time);
    gl.uniform1i(program.uniform('st_image'), Unit.FirstImage);
    if (program !== this.#unchanged)
      for (const name in uniforms) this.#send(program.uniform(name), uniforms[name]);

    this.#device.bindImage(0, textures.copyOf(layer.texture).handle);
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, target.handle, 0);
    gl.viewport(0, 0, textures.fit(width), textures.fit(height));
    gl.bindVertexArray(null);
    gl.disable(GL.BLEND);
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
    gl.enable(GL.BLEND);
  }

  #send(location: WebGLUniformLocation | null, value: Uniforms[string]): void {
    const { gl } = this.#device;
    if (typeof value === 'number') gl.uniform1f(location, value);
    else if (value.length === 2) gl.uniform2fv(location, value as number[]);
    else if (value.length === 3) gl.uniform3fv(location, value as number[]);
    else gl.uniform4fv(location, value as number[]);
  }

  #programFor(entry: Shaded): Program {
    const { source, uniforms } = entry.shader;
    let compilation = this.#byUniforms.get(uniforms);
    if (!compilation || compilation.lastUse < 0) compilation = this.#compile(source as string, uniforms);
    compilation.lastUse = ++this.#uses;
    if (compilation.error === null) return compilation.program;
    if (compilation.error) entry.refuse(compilation.error);
    else entry.wait(compilation.done);
    return this.#unchanged;
  }

  #compile(source: string, uniforms: Uniforms): Compilation {
    const { programs } = this.#device;
    const shaders = shadersFor(source, uniforms);
    const key = `${Object.values(uniforms).map(typeOf)}${shaders[1]}`;
    let compilation = this.#bySource.get(key);
    if (!compilation) {
      if (this.#bySource.size >= MOST_PROGRAMS) this.#dropStalest();
      const program = programs.create(shaders);
      const done = programs.statusOf(program).then((linked) => {
        if (linked === null) return;
        started.error = linked ? this.#mismatchIn(program, uniforms) : compileError(program.log, source);
      });
      const started: Compilation = { program, done, lastUse: 0 };
      compilation = started;
      this.#bySource.set(key, compilation);
    }
    this.#byUniforms.set(uniforms, compilation);
    return compilation;
  }

  /** The driver would leave a uniform at 0, and say nothing, if the source declares it with another type. */
  #mismatchIn({ handle }: Program, uniforms: Uniforms): SpriteThreadError | null {
    const { gl } = this.#device;
    const types: number[] = [gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4];
    for (let index = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); index-- > 0; ) {
      const { name, type } = gl.getActiveUniform(handle, index) as WebGLActiveInfo;
      const value = Object.hasOwn(uniforms, name) ? uniforms[name] : undefined;
      if (value !== undefined && type !== types[[value].flat().length - 1])
        return new SpriteThreadError(
          'invalid-value',
          `A shader must declare ${name} as ${typeOf(value)}, or not at all.`,
        );
    }
    return null;
  }

  #dropStalest(): void {
    const [[key, stalest]] = [...this.#bySource].sort(([, a], [, b]) => a.lastUse - b.lastUse);
    // One that is still compiling is waited for, and must get its answer.
    if (stalest.error === undefined) return;
    this.#bySource.delete(key);
    stalest.lastUse = -1;
    this.#device.gl.deleteProgram(stalest.program.handle);
  }
}

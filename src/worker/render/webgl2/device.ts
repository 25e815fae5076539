import { Limit } from '../../../shared/limits.js';
import { features } from '../../registry/registry.js';
import type { Entry } from '../draw-list.js';
import { Blend, type DrawList } from '../draw-list.js';
import { EntryHandlers } from '../entry-handlers.js';
import { GL, Unit } from './constants.js';
import type { DrawCall, GlEntryHandler } from './draw-calls.js';
import type { Instances } from './instances.js';
import { type Program, Programs, type QuadPrograms } from './programs.js';
import { CLIPPING, READ_QUAD, WASH } from './shaders.js';
import { putClips, Table } from './table.js';
import { type GlTexture, Textures } from './textures.js';

/** Draws lists with one context. All that it holds dies with the context, and a restored one gets a new device. */
export class Device {
  readonly textures: Textures;
  /** It can draw once these have linked. */
  readonly programs: Programs;
  readonly handlers = new EntryHandlers<GlEntryHandler>(({ webgl2 }) => webgl2?.(this));
  /** GLSL for the shaders of features, which cannot import it without every page fetching it. */
  readonly clipping = CLIPPING;
  readonly #clips: Table;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #quadPrograms: QuadPrograms;
  readonly #washProgram: Program;
  /** The one in use, if it knows the target's size. */
  #program: Program | undefined;
  readonly #view = new Float32Array(4);
  readonly #toClipSpace = new Float32Array(2);
  readonly #textureUniforms: Float32Array;
  /** What each unit for images holds. */
  readonly #bound: (WebGLTexture | null)[] = [];

  constructor(readonly gl: WebGL2RenderingContext) {
    this.textures = new Textures(gl);
    this.#textureUniforms = new Float32Array(this.textures.perCall * 3);
    this.#clips = new Table(gl, Unit.Clips);
    this.#clips.put(0, 0, 0, Limit.Side, Limit.Side, 0);
    this.#framebuffer = gl.createFramebuffer();
    gl.enable(GL.BLEND);
    // Flat varyings from the last vertex cost a geometry shader on Direct3D 11, and new indices on Metal.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(GL.FIRST_VERTEX_CONVENTION_WEBGL);

    this.programs = new Programs(gl, this.textures.perCall);
    this.#quadPrograms = this.programs.addForQuads(READ_QUAD);
    this.#washProgram = this.programs.add(WASH);
  }

  /** Resolves once the programs of every feature so far can draw, and rejects if the driver refuses one. */
  prepare(): Promise<void> {
    // Handlers add their programs as they are made.
    for (const { kind } of features.entries) this.handlers.of(kind);
    return this.programs.whenLinked();
  }

  /** Draws the list on the canvas, or on a layer's texture. */
  render(list: DrawList, instances: Instances, target?: GlTexture): void {
    const { gl, textures } = this;
    this.handlers.prepare(list);
    instances.update(list);
    const { calls, callCount } = instances.division;
    for (let i = 0; i < callCount; i++) textures.refresh(calls[i].textures);
    putClips(this.#clips, list);
    this.#clips.upload();
    textures.table.upload();

    gl.bindFramebuffer(GL.FRAMEBUFFER, target ? this.#framebuffer : null);
    if (target) {
      gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, target.handle, 0);
      // WebGL refuses to draw on a texture that the program could read.
      for (let unit = 0; unit < this.#bound.length; unit++)
        if (this.#bound[unit] === target.handle) this.bindImage(unit, null);
    }
    const { width, height, background } = list;
    // Either can be smaller than the list, where the GPU allows no more.
    const columns = target ? textures.fit(width) : gl.drawingBufferWidth;
    const rows = target ? textures.fit(height) : gl.drawingBufferHeight;
    gl.viewport(0, 0, columns, rows);
    const alpha = (background >>> 24) / 255;
    const scale = alpha / 255;
    gl.clearColor(
      ((background >> 16) & 255) * scale,
      ((background >> 8) & 255) * scale,
      (background & 255) * scale,
      alpha,
    );
    gl.clear(GL.COLOR_BUFFER_BIT);

    // The canvas counts rows from the bottom.
    const down = target ? 1 : -1;
    this.#view[0] = width / columns;
    this.#view[1] = (down * height) / rows;
    this.#view[3] = target ? 0 : height;
    this.#toClipSpace[0] = 2 / width;
    this.#toClipSpace[1] = (down * 2) / height;
    this.#program = undefined;
    let washed = false;
    for (let i = 0; i < callCount; i++) {
      const call = calls[i];
      if (alpha < 1 && call.blend !== Blend.Normal && washed !== (call.blend === Blend.Multiply)) {
        washed = !washed;
        this.#wash(washed);
      }
      if (call.drawer) call.drawer.draw(list.entries.get(call.start) as Entry, call, list);
      else {
        this.begin(call, this.#quadPrograms);
        instances.draw(call);
      }
    }
    if (washed) this.#wash(false);
  }

  /** Sets up the program, the textures and the blending for a call. */
  begin({ blend, general, textures: { ids, size } }: DrawCall, programs: QuadPrograms): Program {
    const { gl } = this;
    const program = this.#use(programs.leanest(general, size));
    const uniforms = this.#textureUniforms.fill(0);
    for (let unit = 0; unit < size; unit++) {
      const copy = this.textures.byId[ids[unit]];
      if (!copy) continue;
      const { width, height } = copy.part ?? copy.texture.source;
      uniforms[unit * 3] = copy.id;
      uniforms[unit * 3 + 1] = width;
      uniforms[unit * 3 + 2] = height;
      this.bindImage(unit, copy.handle);
    }
    gl.uniform3fv(program.uniform('textures'), uniforms);
    const under = blend === Blend.Add ? GL.ONE : GL.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(
      blend === Blend.Multiply ? GL.DST_COLOR : GL.ONE,
      blend === Blend.Screen ? GL.ONE_MINUS_SRC_COLOR : under,
      GL.ONE,
      under,
    );
    return program;
  }

  /** `unit` counts from the first for images. */
  bindImage(unit: number, texture: WebGLTexture | null): void {
    if (this.#bound[unit] === texture) return;
    this.#bound[unit] = texture;
    this.gl.activeTexture(GL.TEXTURE0 + Unit.FirstImage + unit);
    this.gl.bindTexture(GL.TEXTURE_2D, texture);
  }

  /**
   * Puts white behind the picture, leaving its alpha, or takes the white out again. No blend function has
   * multiply's term s·(1 − da), but over white that term is part of s·d. Normal blending works either way.
   */
  #wash(on: boolean): void {
    const { gl } = this;
    this.#use(this.#washProgram);
    gl.bindVertexArray(null);
    gl.blendFunc(GL.ONE_MINUS_DST_ALPHA, GL.ONE);
    if (!on) gl.blendEquation(GL.FUNC_REVERSE_SUBTRACT);
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
    gl.blendEquation(GL.FUNC_ADD);
  }

  #use(program: Program): Program {
    const { gl } = this;
    if (program === this.#program) return program;
    this.#program = program;
    gl.useProgram(program.handle);
    gl.uniform4fv(program.uniform('view'), this.#view);
    gl.uniform2fv(program.uniform('toClipSpace'), this.#toClipSpace);
    return program;
  }
}

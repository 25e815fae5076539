import { Limit } from '../../../shared/limits.js';
import type { Entry } from '../draw-list.js';
import { Blend, type DrawList, Item } from '../draw-list.js';
import { EntryHandlers } from '../entry-handlers.js';
import { GL, Unit } from './constants.js';
import type { DrawCall, GlEntryHandler, Instances } from './instances.js';
import { compile, type Program, READ_QUAD } from './shaders.js';
import { putClips, Table } from './table.js';
import { type GlTexture, Textures } from './textures.js';

const ITEM_BYTES = Item.Words * 4;

/** Draws lists with one context. All that it holds dies with the context, and a restored one gets a new device. */
export class Device {
  readonly textures: Textures;
  readonly handlers = new EntryHandlers<GlEntryHandler>(({ webgl2 }) => webgl2?.(this));
  readonly #clips: Table;
  readonly #framebuffer: WebGLFramebuffer;
  /** By how their vertex shader reads a quad, then by the number of textures that they sample. */
  readonly #programs = new Map<string, Program[]>();
  /** The one in use, if it knows the target's size. */
  #program: Program | undefined;
  readonly #view = new Float32Array(4);
  readonly #toClipSpace = new Float32Array(2);
  readonly #textureUniforms = new Float32Array(Unit.Images * 3);

  constructor(readonly gl: WebGL2RenderingContext) {
    this.textures = new Textures(gl);
    this.#clips = new Table(gl, Unit.Clips);
    this.#clips.put(0, 0, 0, Limit.Side, Limit.Side, 0);
    this.#framebuffer = gl.createFramebuffer();
    gl.enable(GL.BLEND);
    for (let attribute = 0; attribute < 4; attribute++) {
      if (attribute < 3) gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
  }

  /** Draws the list on the canvas, or on a layer's texture. */
  render(list: DrawList, instances: Instances, target?: GlTexture): void {
    const { gl } = this;
    const { textures } = this;
    this.handlers.prepare(list);
    instances.update(list, this);
    const { calls } = instances;
    for (let i = 0; i < calls.length; i++) this.#refresh(calls[i].textureIds);
    putClips(this.#clips, list);
    this.#clips.upload();
    textures.table.upload();

    gl.bindFramebuffer(GL.FRAMEBUFFER, target ? this.#framebuffer : null);
    if (target) {
      gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, target.handle, 0);
      // WebGL refuses to draw on a texture that the program could read.
      for (let unit = 0; unit < Unit.Images; unit++) this.#bind(unit, null);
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
    for (let i = 0; i < calls.length; i++) {
      const call = calls[i];
      if (alpha < 1 && call.blend !== Blend.Normal && washed !== (call.blend === Blend.Multiply)) {
        washed = !washed;
        // A wash reads no attribute, but WebGL refuses it if one has no buffer.
        this.#pointAt(instances, 0);
        this.#wash(washed);
      }
      if (call.drawer) call.drawer.draw(list.entries.get(call.start) as Entry, call, list);
      else {
        this.begin(call, READ_QUAD);
        this.#pointAt(instances, call.start);
        gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, call.end - call.start);
      }
    }
    if (washed) this.#wash(false);
  }

  /** For an entry's handler. */
  createTable(unit: Unit): Table {
    return new Table(this.gl, unit);
  }

  #refresh(textureIds: number[]): void {
    for (let i = 0; i < textureIds.length; i++) {
      const copy = this.textures.byId[textureIds[i]];
      if (copy && copy.version !== copy.texture.version) this.textures.upload(copy);
    }
  }

  /** Sets up the program, the textures and the blending for a call. `reader` is the GLSL that gives each quad. */
  begin({ blend, textureIds }: DrawCall, reader: string): Program {
    const { gl } = this;
    const program = this.#use(textureIds.length > 1 ? Unit.Images : 1, reader);
    const uniforms = this.#textureUniforms.fill(0);
    for (let unit = 0; unit < textureIds.length; unit++) {
      const copy = this.textures.byId[textureIds[unit]];
      if (!copy) continue;
      const { width, height } = copy.part ?? copy.texture.source;
      uniforms[unit * 3] = copy.id;
      uniforms[unit * 3 + 1] = width;
      uniforms[unit * 3 + 2] = height;
      this.#bind(unit, copy.handle);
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

  /** WebGL2 has no base instance, so the attributes move instead. */
  #pointAt(instances: Instances, slot: number): void {
    const { gl } = this;
    gl.bindBuffer(GL.ARRAY_BUFFER, instances.buffer);
    const offset = slot * ITEM_BYTES;
    gl.vertexAttribPointer(0, 4, GL.FLOAT, false, ITEM_BYTES, offset + Item.A * 4);
    gl.vertexAttribPointer(1, 2, GL.FLOAT, false, ITEM_BYTES, offset + Item.X * 4);
    gl.vertexAttribIPointer(2, 3, GL.INT, ITEM_BYTES, offset + Item.Region * 4);
  }

  /**
   * Puts white behind the picture, leaving its alpha, or takes the white out again. No blend function has
   * multiply's term s·(1 − da), but over white that term is part of s·d. Normal blending works either way.
   */
  #wash(on: boolean): void {
    const { gl } = this;
    this.#use(0, '');
    gl.blendFunc(GL.ONE_MINUS_DST_ALPHA, GL.ONE);
    if (!on) gl.blendEquation(GL.FUNC_REVERSE_SUBTRACT);
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
    gl.blendEquation(GL.FUNC_ADD);
  }

  #use(textureCount: number, reader: string): Program {
    const { gl } = this;
    if (!this.#programs.has(reader)) this.#programs.set(reader, []);
    const programs = this.#programs.get(reader) as Program[];
    programs[textureCount] ??= compile(gl, textureCount, reader);
    const program = programs[textureCount];
    if (program === this.#program) return program;
    this.#program = program;
    gl.useProgram(program.handle);
    gl.uniform4fv(program.uniform('view'), this.#view);
    gl.uniform2fv(program.uniform('toClipSpace'), this.#toClipSpace);
    return program;
  }

  #bind(unit: number, texture: WebGLTexture | null): void {
    const { gl } = this;
    gl.activeTexture(GL.TEXTURE0 + unit);
    gl.bindTexture(GL.TEXTURE_2D, texture);
  }
}

import { Limit } from '../../../shared/limits.js';
import type { ColumnBuffer } from '../../features/batches/column-buffer.js';
import { Blend, type Copies, DrawList, Item } from '../draw-list.js';
import { GL } from './constants.js';
import { type DrawCall, Instances } from './instances.js';
import { compile, type Program, Unit } from './shaders.js';
import { putClips, putTemplates, Table } from './table.js';
import { type GlTexture, Textures } from './textures.js';

const ITEM_BYTES = Item.Words * 4;

/** Draws lists with one context. All that it holds dies with the context, and a restored one gets a new device. */
export class Device {
  readonly textures: Textures;
  readonly #gl: WebGL2RenderingContext;
  readonly #clips: Table;
  readonly #templates: Table;
  readonly #framebuffer: WebGLFramebuffer;
  /** By the number of textures that they sample, times two, plus one if they draw copies. */
  readonly #programs: Program[] = [];
  readonly #textureUniforms = new Float32Array(Unit.Textures * 3);

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.textures = new Textures(gl);
    this.#clips = new Table(gl, Unit.Clips);
    this.#clips.put(0, 0, 0, Limit.Side, Limit.Side, 0);
    this.#templates = new Table(gl, Unit.Templates);
    this.#framebuffer = gl.createFramebuffer();
    gl.enable(GL.BLEND);
    for (let attribute = 0; attribute < 4; attribute++) {
      if (attribute < 3) gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
  }

  /** Draws the list on the canvas, or on a cached group's GL texture. */
  render(list: DrawList, instances: Instances, target?: GlTexture): void {
    const gl = this.#gl;
    const { textures } = this;
    instances.update(list, textures);
    const { calls } = instances;
    for (let i = 0; i < calls.length; i++) this.#refresh(calls[i].textureIds);
    putClips(this.#clips, list);
    this.#clips.upload();
    textures.table.upload();

    gl.bindFramebuffer(GL.FRAMEBUFFER, target ? this.#framebuffer : null);
    if (target) {
      gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, target.handle, 0);
      // WebGL refuses to draw on a texture that the program could read.
      for (let unit = 0; unit < Unit.Textures; unit++) this.#bind(unit, null);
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
    let program: Program | undefined;
    let washed = false;
    for (let i = 0; i < calls.length; i++) {
      const call = calls[i];
      if (alpha < 1 && call.blend !== Blend.Normal && washed !== (call.blend === Blend.Multiply)) {
        washed = !washed;
        // A wash reads no attribute, but WebGL refuses it if one has no buffer.
        this.#pointAt(instances, 0);
        program = this.#wash(washed);
      }
      const textureCount = call.textureIds.length > 1 ? Unit.Textures : 1;
      const kind = textureCount * 2 + (call.columns ? 1 : 0);
      if (!program || program !== this.#programs[kind]) {
        program = this.#use(kind);
        gl.uniform4f(program.view, width / columns, (down * height) / rows, 0, target ? 0 : height);
        gl.uniform2f(program.toClipSpace, 2 / width, (down * 2) / height);
      }
      this.#prepare(call, program);
      if (call.columns) this.#drawCopies(list, call.start, call.columns, program);
      else {
        this.#pointAt(instances, call.start);
        gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, call.end - call.start);
      }
    }
    if (washed) this.#wash(false);
  }

  #refresh(textureIds: number[]): void {
    for (let i = 0; i < textureIds.length; i++) {
      const copy = this.textures.byId[textureIds[i]];
      if (!copy || copy.version === copy.texture.version) continue;
      const { source, version } = copy.texture;
      copy.version = version;
      this.textures.upload(copy);
      if (source instanceof DrawList) {
        copy.instances ??= new Instances(this.#gl);
        this.render(source, copy.instances, copy);
      }
    }
  }

  #prepare({ blend, textureIds }: DrawCall, program: Program): void {
    const gl = this.#gl;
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
    gl.uniform3fv(program.textures, uniforms);
    const under = blend === Blend.Add ? GL.ONE : GL.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(
      blend === Blend.Multiply ? GL.DST_COLOR : GL.ONE,
      blend === Blend.Screen ? GL.ONE_MINUS_SRC_COLOR : under,
      GL.ONE,
      under,
    );
  }

  #drawCopies(list: DrawList, slot: number, columns: ColumnBuffer, program: Program): void {
    const gl = this.#gl;
    const at = slot * Item.Words;
    putTemplates(this.#templates, (list.copies.get(slot) as Copies).templates);
    this.#templates.upload();
    gl.uniformMatrix3x2fv(program.parent, false, list.floats, at + Item.A, 6);
    gl.uniform2i(program.paint, list.words[at + Item.Color], list.words[at + Item.State]);
    columns.draw();
  }

  /** WebGL2 has no base instance, so the attributes move instead. */
  #pointAt(instances: Instances, slot: number): void {
    const gl = this.#gl;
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
  #wash(on: boolean): Program {
    const gl = this.#gl;
    const program = this.#use(0);
    gl.blendFunc(GL.ONE_MINUS_DST_ALPHA, GL.ONE);
    if (!on) gl.blendEquation(GL.FUNC_REVERSE_SUBTRACT);
    gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
    gl.blendEquation(GL.FUNC_ADD);
    return program;
  }

  #use(kind: number): Program {
    this.#programs[kind] ??= compile(this.#gl, kind >> 1, kind % 2 === 1);
    const program = this.#programs[kind];
    this.#gl.useProgram(program.handle);
    return program;
  }

  #bind(unit: number, texture: WebGLTexture | null): void {
    const gl = this.#gl;
    gl.activeTexture(GL.TEXTURE0 + unit);
    gl.bindTexture(GL.TEXTURE_2D, texture);
  }
}

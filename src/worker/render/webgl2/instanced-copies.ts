import type { Copies, DrawList } from '../draw-list.js';
import { Item } from '../draw-list.js';
import { ColumnBuffer, type StoredColumns } from './column-buffer.js';
import { Unit } from './constants.js';
import type { Device } from './device.js';
import type { EntryDrawer, GlEntryHandler } from './draw-calls.js';
import type { QuadPrograms } from './programs.js';
import { Table } from './table.js';
import { TextureSet } from './textures.js';

const READ_COPY = /* glsl */ `
  layout(location = 0) in float x;
  layout(location = 1) in float y;
  layout(location = 2) in float turns;
  layout(location = 3) in float image;
  uniform highp sampler2D templates;
  uniform mat3x2 parent;
  // Colour, state.
  uniform ivec2 paint;
  vec4 axes;
  vec2 origin;
  ivec3 item;
  // No copy is a shape.
  const vec4 shapeBox = vec4(0);
  const vec2 shapeLine = vec2(0);
  const ivec3 shapePaint = ivec3(0);
  void read() {
    // A driver's own sine may be a pixel out on a large sprite, so sum the series for half the angle.
    float angle = turns * 3.14159265;
    vec2 turn = vec2(1);
    for (float n = 12.; n > 0.; n -= 2.) turn = 1. - turn * angle * angle / vec2(n * n - n, n * n + n);
    turn.y *= angle;
    turn = mat2(turn, -turn.y, turn.x) * turn;
    mat2 turned = mat2(parent) * mat2(turn, -turn.y, turn.x);
    vec4 link = entry(templates, int(image) * 2 + 1);
    axes = vec4(turned * mat2(entry(templates, int(image) * 2)));
    origin = parent * vec3(x, y, 1) + turned * link.yz;
    // Blank, if it is so far away as to overflow.
    item = ivec3(abs(x) + abs(y) < 1e20 ? link.x : 0., paint);
  }
`;

/** Draws copies with WebGL2, whose vertex shader turns and places them. */
export class InstancedCopies implements GlEntryHandler<Copies> {
  readonly #device: Device;
  readonly #templates: Table;
  readonly #programs: QuadPrograms;
  readonly #textures: TextureSet;

  constructor(device: Device) {
    this.#device = device;
    this.#templates = new Table(device.gl, Unit.EntryTable);
    this.#programs = device.programs.addForQuads(READ_COPY);
    this.#textures = new TextureSet(device.textures);
  }

  /** One draw call must have the textures of all the templates. */
  takes({ templates }: Copies): boolean {
    return this.#device.textures.gather(templates, this.#textures);
  }

  createDrawer(): EntryDrawer<Copies> {
    const device = this.#device;
    const { gl } = device;
    const columns = new ColumnBuffer(gl);
    return {
      update({ items, templates }, call) {
        columns.update(items as StoredColumns);
        device.textures.gather(templates, call.textures);
      },
      draw: ({ templates }, call, { floats, words }) => {
        const program = device.begin(call, this.#programs);
        const at = call.start * Item.Words;
        putTemplates(this.#templates, templates);
        this.#templates.upload();
        gl.uniform1i(program.uniform('templates'), Unit.EntryTable);
        gl.uniformMatrix3x2fv(program.uniform('parent'), false, floats, at + Item.A, 6);
        gl.uniform2i(program.uniform('paint'), words[at + Item.Color], words[at + Item.State]);
        columns.draw();
      },
      destroy: () => columns.destroy(),
    };
  }
}

/** Each template's axes, linked to its region, and its corner. */
function putTemplates(table: Table, { floats, words, count }: DrawList): void {
  for (let index = 0, at = 0; index < count; index++, at += Item.Words) {
    table.put(
      index,
      floats[at + Item.A],
      floats[at + Item.B],
      floats[at + Item.C],
      floats[at + Item.D],
      words[at + Item.Region],
      floats[at + Item.X],
      floats[at + Item.Y],
    );
  }
}

import { State } from '../../render/draw-list.js';
import { GL } from '../../render/webgl2/constants.js';
import type { Device } from '../../render/webgl2/device.js';
import type { EntryDrawer, GlEntryHandler } from '../../render/webgl2/draw-calls.js';
import type { QuadPrograms } from '../../render/webgl2/programs.js';
import type { MeshEntry } from './mesh-entry.js';
import { Corner } from './triangles.js';

const VERTEX = /* glsl */ `
  layout(location = 0) in vec4 corner;
  uniform highp sampler2D regions, clips;
  uniform vec2 toClipSpace;
  // Region, colour, state.
  uniform ivec3 item;
  out vec2 texel;
  flat out vec4 region, box, tint;
  // Whether it samples the nearest texel, and the first turned clip.
  flat out ivec2 mode;
  void main() {
    gl_Position = vec4(corner.xy * toClipSpace - sign(toClipSpace), 0, 1);
    region = entry(regions, item.x * 2);
    texel = corner.zw * region.zw;
    tint = vec4(ivec4(item.y) >> ivec4(16, 8, 0, 24) & 255) / 255.;
    tint.rgb *= tint.a;
    int clip = item.z >> ${State.ClipShift} << 1;
    box = entry(clips, clip);
    mode = ivec2(item.z & ${State.Nearest}, entry(clips, clip + 1).x);
  }
`;

const fragment = (clipping: string): string => /* glsl */ `
  uniform mediump sampler2D images[1];
  uniform vec3 textures[1];
  uniform vec4 view;
  in vec2 texel;
  flat in vec4 region, box, tint;
  flat in ivec2 mode;
  out mediump vec4 color;
  ${clipping}
  void main() {
    vec2 at = mode.x != 0 ? floor(texel + .001) + .5 : texel;
    color = textureLod(images[0], (clamp(at, vec2(.5), region.zw - .5) + region.xy) / textures[0].yz, 0.) * tint;
    color *= clipCover(gl_FragCoord.xy * view.xy + view.zw, box, mode.y);
  }
`;

/** Draws each mesh with one call, straight on the picture. */
export class GlMeshes implements GlEntryHandler<MeshEntry> {
  readonly #device: Device;
  readonly #programs: QuadPrograms;

  constructor(device: Device) {
    this.#device = device;
    const program = device.programs.add([VERTEX, fragment(device.clipping)]);
    this.#programs = { leanest: () => program };
  }

  createDrawer(): EntryDrawer<MeshEntry> {
    const device = this.#device;
    const { gl } = device;
    const buffer = gl.createBuffer();
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, Corner.Floats, GL.FLOAT, false, 0, 0);
    let uploaded: MeshEntry | undefined;
    let version = 0;
    return {
      update(entry) {
        const { triangles } = entry;
        if (entry === uploaded && triangles.version === version) return;
        uploaded = entry;
        version = triangles.version;
        gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
        gl.bufferData(GL.ARRAY_BUFFER, triangles.floats, GL.STATIC_DRAW, 0, triangles.length);
      },
      draw: ({ triangles, region, color, state }, call) => {
        const program = device.begin(call, this.#programs);
        gl.uniform3i(program.uniform('item'), region.id, color, state);
        gl.bindVertexArray(vertexArray);
        gl.drawArrays(gl.TRIANGLES, 0, triangles.length / Corner.Floats);
      },
      destroy() {
        gl.deleteBuffer(buffer);
        gl.deleteVertexArray(vertexArray);
      },
    };
  }
}

import { fail } from '../../../shared/errors.js';
import { GL, Unit } from './constants.js';

/** Rows of a `Table` are 1024 texels wide. */
const PRELUDE = /* glsl */ `
  precision highp float;
  precision highp int;
  uniform highp sampler2D clips;
  // Takes a fragment's coordinates to device pixels: scale, then offset.
  uniform vec4 view;
  vec4 entry(highp sampler2D table, int at) {
    return texelFetch(table, ivec2(at & 1023, at >> 10), 0);
  }
`;

/** How the vertex shader comes by a plain quad. An entry's handler has its own way to these three values. */
export const READ_QUAD = /* glsl */ `
  layout(location = 0) in vec4 axes;
  layout(location = 1) in vec2 origin;
  // Region, colour, state.
  layout(location = 2) in ivec3 item;
  void read() {}
`;

const VERTEX = /* glsl */ `
  uniform highp sampler2D regions;
  // Id, width, height.
  uniform vec3 textures[COUNT];
  uniform vec2 toClipSpace;
  flat out vec4 toTexel, place, region, tint, box;
  // Unit, nearest, first turned clip.
  flat out ivec3 mode;
  void main() {
    read();
    gl_Position = vec4(2, 2, 2, 1);
    float id = entry(regions, item.x * 2 + 1).x;
    if (id == 0.) return;
    int unit = 0, clip = item.z >> 8 << 1;
    for (int i = 1; i < COUNT; i++) if (textures[i].x == id) unit = i;
    mode = ivec3(unit, item.z & 4, entry(clips, clip + 1).x);
    box = entry(clips, clip);
    region = entry(regions, item.x * 2);
    toTexel = vec4(axes.w, -axes.yz, axes.x) * region.zwzw / (axes.x * axes.w - axes.y * axes.z);
    place = vec4(origin, textures[unit].yz);
    tint = vec4(item.yyyy >> ivec4(16, 8, 0, 24) & 255) / 255.;
    tint.rgb *= tint.a;
    vec2 corner = origin + mat2(axes) * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    // Rasterizers round corners and break ties each in their own way, so settle upright edges here.
    vec4 span = abs(axes);
    if (min(span.x + span.w, span.y + span.z) < .001) corner = clamp(ceil(corner - .501), box.xy, box.zw);
    gl_Position = vec4(corner * toClipSpace - sign(toClipSpace), 0, 1);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D images[COUNT];
  flat in vec4 toTexel, place, region, tint, box;
  flat in ivec3 mode;
  out vec4 color;
  bool inside(vec2 point, vec4 box) {
    return step(box, point.xyxy) == vec4(1, 1, 0, 0);
  }
  void main() {
    // Interpolated coordinates would carry the rasterizer's rounding; these are exact.
    vec2 pixel = gl_FragCoord.xy * view.xy + view.zw, at = mat2(toTexel) * (pixel - place.xy);
    if (mode.y > 0) at = floor(at + .001) + .5;
    at = (clamp(at, vec2(.5), region.zw - .5) + region.xy) / place.zw;
    SAMPLE
    bool shown = inside(pixel, box);
    for (int turned = mode.z; turned > 0;) {
      vec4 link = entry(clips, turned + 1);
      shown = shown && inside(mat2(entry(clips, turned)) * (pixel - link.yz), vec4(0, 0, 1, 1));
      turned = int(link.x);
    }
    // No blend mode changes a pixel under a transparent one, so there is no need to discard.
    color = shown ? color * tint : vec4(0);
  }
`;

const WASH_VERTEX = /* glsl */ `
  void main() {
    gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
  }
`;

const WASH_FRAGMENT = /* glsl */ `
  out vec4 color;
  void main() {
    color = vec4(1, 1, 1, 0);
  }
`;

export class Program {
  readonly #gl: WebGL2RenderingContext;
  readonly #locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    gl: WebGL2RenderingContext,
    readonly handle: WebGLProgram,
  ) {
    this.#gl = gl;
  }

  uniform(name: string): WebGLUniformLocation | null {
    if (!this.#locations.has(name)) this.#locations.set(name, this.#gl.getUniformLocation(this.handle, name));
    return this.#locations.get(name) as WebGLUniformLocation | null;
  }
}

/** The program for the quads that `reader` gives, from `count` textures. With none, it is the wash. */
export function compile(gl: WebGL2RenderingContext, count: number, reader: string): Program {
  const units = Array.from({ length: count }, (_, unit) => unit);
  // GLSL indexes samplers by constants only.
  const sample = units
    .map((unit) => `if(mode.x==${unit})color=textureLod(images[${unit}],at,0.);`)
    .join('else ');
  const handle = gl.createProgram();
  const vertex = reader + VERTEX;
  (count ? [vertex, FRAGMENT] : [WASH_VERTEX, WASH_FRAGMENT]).forEach((source, isFragment) => {
    const shader = gl.createShader(isFragment ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER) as WebGLShader;
    const body = source.replace('SAMPLE', sample);
    gl.shaderSource(shader, `#version 300 es\n#define COUNT ${count}\n${PRELUDE}${body}`);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
  });
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, GL.LINK_STATUS) && !gl.isContextLost()) {
    fail(
      'unsupported',
      `The driver refused a shader: ${gl.getProgramInfoLog(handle)} Use renderer: 'software'.`,
    );
  }
  gl.useProgram(handle);
  const program = new Program(gl, handle);
  if (count) gl.uniform1iv(program.uniform('images'), units);
  gl.uniform1i(program.uniform('clips'), Unit.Clips);
  gl.uniform1i(program.uniform('regions'), Unit.Regions);
  return program;
}

import { fail } from '../../../shared/errors.js';
import { GL } from './constants.js';

/** The texture units. WebGL2 promises 16 to each shader, and the fragment shader reads the clips too. */
export const enum Unit {
  /** The units below this one hold a call's textures. */
  Textures = 15,
  Clips = Textures,
  Regions,
  Templates,
  /** No shader reads it, so that an upload disturbs nothing. */
  Upload,
}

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

/** The two ways for the vertex shader to come by its item. */
const READ_ITEM = /* glsl */ `
  layout(location = 0) in vec4 axes;
  layout(location = 1) in vec2 origin;
  // Region, colour, state.
  layout(location = 2) in ivec3 item;
  void read() {}
`;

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

export interface Program {
  handle: WebGLProgram;
  view: WebGLUniformLocation | null;
  toClipSpace: WebGLUniformLocation | null;
  textures: WebGLUniformLocation | null;
  parent: WebGLUniformLocation | null;
  paint: WebGLUniformLocation | null;
}

/** The program for items or copies from `count` textures. With none, it covers the target in white of no alpha. */
export function compile(gl: WebGL2RenderingContext, count: number, copies: boolean): Program {
  const units = Array.from({ length: count }, (_, unit) => unit);
  // GLSL indexes samplers by constants only.
  const sample = units
    .map((unit) => `if(mode.x==${unit})color=textureLod(images[${unit}],at,0.);`)
    .join('else ');
  const handle = gl.createProgram();
  const vertex = (copies ? READ_COPY : READ_ITEM) + VERTEX;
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
  const locate = (name: string) => gl.getUniformLocation(handle, name);
  if (count) gl.uniform1iv(locate('images'), units);
  gl.uniform1i(locate('clips'), Unit.Clips);
  gl.uniform1i(locate('regions'), Unit.Regions);
  gl.uniform1i(locate('templates'), Unit.Templates);
  return {
    handle,
    view: locate('view'),
    toClipSpace: locate('toClipSpace'),
    textures: locate('textures'),
    parent: locate('parent'),
    paint: locate('paint'),
  };
}

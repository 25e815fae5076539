import type { Shaders } from '../../../render/webgl2/shaders.js';
import { FilterLimit } from '../css/functions.js';
import type { Operation } from '../plan.js';
import { FULL_WEIGHT, MOST_TAPS } from '../taps.js';

const COVER = /* glsl */ `
  void main() {
    gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
  }
`;

const COMMON = /* glsl */ `
  uniform mediump sampler2D images[2];
  // For the source and then the front: its size in texels, and the share of its texture that one texel is.
  uniform vec4 planes[2];
  // Takes a fragment's coordinates to the source's texels: scale, then offset.
  uniform vec4 toSource;
  out vec4 color;
  // Bilinear, and clear outside the plane.
  vec4 read(mediump sampler2D image, vec4 plane, vec2 at) {
    vec2 inside = clamp(at + .5, 0., 1.) * clamp(plane.xy - at + .5, 0., 1.);
    return textureLod(image, clamp(at, vec2(.5), plane.xy - .5) * plane.zw, 0.) * inside.x * inside.y;
  }
  vec4 source(vec2 offset) {
    return read(images[0], planes[0], gl_FragCoord.xy * toSource.xy + toSource.zw + offset);
  }
`;

const RESAMPLE = /* glsl */ `
  void main() {
    color = source(vec2(0));
  }
`;

const gather = (step: string): string => /* glsl */ `
  uniform ivec3 taps[${MOST_TAPS}];
  uniform int count;
  void main() {
    vec4 total = vec4(0);
    for (int i = 0; i < count; i++) {
      vec4 tap = source(vec2(taps[i].xy)) * float(taps[i].z);
      total = ${step};
    }
    color = total / ${FULL_WEIGHT}.;
  }
`;

const RECOLOR = /* glsl */ `
  // Five vectors hold a matrix's four rows of five.
  uniform vec4 matrices[${FilterLimit.Functions * 5}];
  uniform int count;
  void main() {
    vec4 pixel = source(vec2(0)), straight = vec4(pixel.rgb / max(pixel.a, .001), pixel.a);
    for (int i = 0; i < count * 5; i += 5) {
      vec4 a = matrices[i], b = matrices[i + 1], c = matrices[i + 2], d = matrices[i + 3], e = matrices[i + 4];
      mat4 rows = mat4(a, b.yzw, c.x, c.zw, d.xy, d.w, e.xyz);
      straight = clamp(straight * rows + vec4(b.x, c.y, d.z, e.w), 0., 1.);
    }
    color = pixel.a < .002 ? vec4(0) : vec4(straight.rgb, 1) * straight.a;
  }
`;

const UNDERLAY = /* glsl */ `
  // From the source's texels to the front's.
  uniform vec2 toFront;
  uniform vec4 paint;
  void main() {
    vec4 front = read(images[1], planes[1], gl_FragCoord.xy * toSource.xy + toSource.zw + toFront);
    color = front + paint * source(vec2(0)).a * (1. - front.a);
  }
`;

export const PASS_SHADERS: Record<Operation['kind'], Shaders> = {
  resample: [COVER, COMMON + RESAMPLE],
  sum: [COVER, COMMON + gather('total + tap')],
  max: [COVER, COMMON + gather('max(total, tap)')],
  color: [COVER, COMMON + RECOLOR],
  underlay: [COVER, COMMON + UNDERLAY],
};

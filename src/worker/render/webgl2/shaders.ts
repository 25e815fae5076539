import { EntryKind, SHAPE_MARGIN, State } from '../draw-list.js';

/** The sources of a vertex shader and a fragment shader. */
export type Shaders = readonly [vertex: string, fragment: string];

/** Rows of a `Table` are 1024 texels wide. */
export const PRELUDE = /* glsl */ `#version 300 es
  precision highp float;
  precision highp int;
  vec4 entry(highp sampler2D table, int at) {
    return texelFetch(table, ivec2(at & 1023, at >> 10), 0);
  }
`;

const PREMULTIPLIED = /* glsl */ `
  vec4 premultiplied(int color) {
    vec4 channels = vec4(ivec4(color) >> ivec4(16, 8, 0, 24) & 255) / 255.;
    return vec4(channels.rgb * channels.a, channels.a);
  }
`;

/** How the vertex shader comes by an item. An entry's handler has its own way to these values. */
export const READ_QUAD = /* glsl */ `
  layout(location = 0) in vec4 axes;
  layout(location = 1) in vec2 origin;
  // Region, colour, state.
  layout(location = 2) in ivec3 item;
  // The next slot, which means something only after a shape: half-size and radii, line, then stroke, 0, overlap.
  layout(location = 3) in vec4 shapeBox;
  layout(location = 4) in vec2 shapeLine;
  layout(location = 5) in ivec3 shapePaint;
  void read() {}
`;

/** What every vertex shader for quads has. */
const VERTEX = /* glsl */ `
  uniform highp sampler2D regions;
  // Id, width, height.
  uniform vec3 textures[COUNT];
  uniform vec2 toClipSpace;
  flat out mediump vec4 tint;
  ${PREMULTIPLIED}
  // The matrix from device pixels to a quad of this size.
  vec4 inverseOfAxes(vec2 size) {
    return vec4(axes.w, -axes.yz, axes.x) / (axes.x * axes.w - axes.y * axes.z) * size.xyxy;
  }
`;

/** It comes last, because Firefox clears every varying at its start. `handOn` sets a shader's own. */
const VERTEX_MAIN = /* glsl */ `
  void main() {
    read();
    gl_Position = vec4(2, 2, 2, 1);
    vec2 idAndGutter = entry(regions, item.x * 2 + 1).xy;
    float id = idAndGutter.x;
    if (id == 0.) return;
    int unit = 0;
    for (int i = 1; i < COUNT; i++) if (textures[i].x == id) unit = i;
    vec2 corner = origin + mat2(axes) * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    // Rasterizers round corners and break ties each in their own way, so settle upright edges here, and put
    // other corners on the sixteenths of a pixel that all of them keep.
    vec4 span = abs(axes);
    bool upright = min(span.x + span.w, span.y + span.z) < .001;
    corner = upright ? clamp(ceil(corner - .501), vec2(0), 2. / abs(toClipSpace)) : round(corner * 16.) / 16.;
    gl_Position = vec4(corner * toClipSpace - sign(toClipSpace), 0, 1);
    tint = premultiplied(item.y);
    handOn(corner, entry(regions, item.x * 2), idAndGutter.y, unit);
  }
`;

const LEAN_VERTEX = /* glsl */ `
  out vec2 uv;
  // The centres of the outermost texels that may be read.
  flat out vec4 limits;
  flat out int imageUnit;
  void handOn(vec2 corner, vec4 region, float gutter, int unit) {
    vec2 size = textures[unit].yz;
    // From the corner as it was rounded, so that the rounding does not shift the image.
    uv = (mat2(inverseOfAxes(region.zw)) * (corner - origin) + region.xy) / size;
    limits = vec4(region.xy + .5 - gutter, region.xy + region.zw - .5 + gutter) / size.xyxy;
    imageUnit = unit;
  }
`;

const LEAN_FRAGMENT = /* glsl */ `
  in vec2 uv;
  flat in vec4 limits;
  flat in int imageUnit;
  void main() {
    color = texel(imageUnit, clamp(uv, limits.xy, limits.zw)) * tint;
  }
`;

const GENERAL_VERTEX = /* glsl */ `
  uniform highp sampler2D clips;
  // For an image, its region and its texture's size. For a shape, its half-size and radii, and its line.
  flat out vec4 toLocal, place, extent, box;
  // Stroke and overlap stay packed: Firefox allows eight varyings where it resists fingerprinting.
  flat out ivec2 paints;
  // Unit, state, first turned clip, gutter.
  flat out ivec4 mode;
  void handOn(vec2 corner, vec4 region, float gutter, int unit) {
    int clip = item.z >> ${State.ClipShift} << 1;
    bool isShape = (item.z & ${State.KindMask}) == ${EntryKind.Shape};
    mode = ivec4(isShape ? -1 : unit, item.z, entry(clips, clip + 1).x, gutter);
    box = entry(clips, clip);
    toLocal = inverseOfAxes(isShape ? 2. * (shapeBox.xy + ${SHAPE_MARGIN}.) : region.zw);
    place = isShape ? vec4(origin + (axes.xy + axes.zw) / 2., shapeLine) : vec4(origin, textures[unit].yz);
    extent = isShape ? shapeBox : region;
    paints = shapePaint.xz;
  }
`;

/** For a fragment shader. `clipCover` tells how much of a pixel passes a clip, given its box and its first link. */
export const CLIPPING = /* glsl */ `
  uniform highp sampler2D clips;
  bool inside(vec2 point, vec4 box) {
    return step(box, point.xyxy) == vec4(1, 1, 0, 0);
  }
  // The formula is given with ShapeWord.
  float coverage(vec2 point, vec4 shape) {
    vec2 size = max(shape.xy, 0.), radii = shape.zw;
    vec2 sides = clamp(size - point + .5, vec2(0), min(2. * size, 1.));
    vec2 k = max(point - size + radii, 0.) / radii;
    float reach = length(k);
    bool rounded = min(radii.x, radii.y) > 1e-4 && reach > 0.;
    return min(sides.x * sides.y, rounded ? max(.5 - (reach - 1.) * reach / length(k / radii), 0.) : 1.);
  }
  float clipCover(vec2 pixel, vec4 box, int turned) {
    float cover = float(inside(pixel, box));
    while (turned > 0) {
      vec4 link = entry(clips, turned + 1);
      vec2 at = mat2(entry(clips, turned)) * (pixel - link.yz);
      if (link.w > 0.) {
        vec4 shape = entry(clips, turned + 2);
        cover *= coverage(abs(2. * at - 1.) * (shape.xy + ${SHAPE_MARGIN}.), shape);
      } else cover *= float(inside(at, vec4(0, 0, 1, 1)));
      turned = int(link.x);
    }
    return cover;
  }
`;

const GENERAL_FRAGMENT = /* glsl */ `
  // Takes a fragment's coordinates to device pixels: scale, then offset.
  uniform vec4 view;
  flat in vec4 toLocal, place, extent, box;
  flat in ivec2 paints;
  flat in ivec4 mode;
  ${PREMULTIPLIED}
  ${CLIPPING}
  void main() {
    // Interpolation is a hair out, which is enough to pick the wrong side of a texel's edge. This is exact.
    vec2 pixel = gl_FragCoord.xy * view.xy + view.zw, at = mat2(toLocal) * (pixel - place.xy);
    if (mode.x < 0) {
      at = abs(at);
      float outer = coverage(at, extent), middle = coverage(at, extent - place.zwzw / 2.);
      float inner = coverage(at, extent - place.zwzw);
      color = premultiplied(paints.x) * (outer - middle) + premultiplied(paints.y) * (middle - inner) + tint * inner;
    } else {
      if ((mode.y & ${State.Nearest}) != 0) at = floor(at + .001) + .5;
      vec2 inset = vec2(.5 - float(mode.w));
      color = texel(mode.x, (clamp(at, inset, extent.zw - inset) + extent.xy) / place.zw) * tint;
    }
    // No blend mode changes a pixel under a transparent one, so there is no need to discard.
    color *= clipCover(pixel, box, mode.z);
  }
`;

/** GLSL indexes samplers by constants only. This halves the units from `first` to `end` until one is left. */
function ladder(first: number, end: number): string {
  const middle = (first + end) >> 1;
  if (middle === first) return `textureLod(images[${first}],at,0.)`;
  return `(unit<${middle}?${ladder(first, middle)}:${ladder(middle, end)})`;
}

/**
 * Shaders for the quads that `reader` gives, from `count` textures. Lean ones only filter and tint an image.
 * General ones also clip, work out shapes and sample the nearest texel.
 */
export function quadShaders(reader: string, general: boolean, count: number): Shaders {
  const fragment = /* glsl */ `
    uniform mediump sampler2D images[${count}];
    flat in mediump vec4 tint;
    out mediump vec4 color;
    mediump vec4 texel(int unit, vec2 at) {
      return ${ladder(0, count)};
    }
  `;
  return [
    `const int COUNT=${count};${reader}${VERTEX}${general ? GENERAL_VERTEX : LEAN_VERTEX}${VERTEX_MAIN}`,
    fragment + (general ? GENERAL_FRAGMENT : LEAN_FRAGMENT),
  ];
}

/** Covers the target in white that has no alpha. */
export const WASH: Shaders = [
  /* glsl */ `
    void main() {
      gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
    }
  `,
  /* glsl */ `
    out vec4 color;
    void main() {
      color = vec4(1, 1, 1, 0);
    }
  `,
];

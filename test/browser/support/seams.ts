/** Camera props for each zoom and turn, a little off the world's origin. */
export const viewsOf = (zooms, rotations) =>
  zooms.flatMap((zoom) => rotations.map((rotation) => ({ x: 0.37, y: -0.21, zoom, rotation })));

/** The point of the world that a camera shows at a point of a stage of this size. */
export function worldPoint({ x, y, zoom, rotation }, across, down, size = 100) {
  const [u, v] = [(across - size / 2) / zoom, (down - size / 2) / zoom];
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [x + cos * u - sin * v, y + sin * u + cos * v];
}

/** A model of one large image, whose premultiplied texels are `texel(x, y)`, filtered bilinearly under a camera. */
export const filtered = (view, texel) => (across, down) => {
  const [x, y] = worldPoint(view, across, down).map((at) => at - 0.5);
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const mix = (from, to, share) => from.map((level, channel) => level + (to[channel] - level) * share);
  const row = (at) => mix(texel(left, at), texel(left + 1, at), x - left);
  return mix(row(top), row(top + 1), y - top);
};

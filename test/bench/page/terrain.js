// A map of three layers, and a camera's tour of it.
export const TILE_SIZE = 32;
/** The share of each layer's cells that hold a tile. */
export const SHARES = [1, 0.5, 0.25];

const LEAST_ZOOM = 0.4;
const MOST_ZOOM = 2;
const FRAMES_TO_ZOOM_AND_BACK = 120;
const SPEED = 8;

/** The rows of a layer, with -1 for an empty cell. Maps of all sizes begin alike. */
export function rowsOf(layer, cells) {
  const tileAt = (column, row) => {
    const mixed = Math.imul(
      Math.imul(column, 0x9e3779b1) ^ Math.imul(row + 4099 * layer, 0x85ebca6b),
      0x2c1b3c6d,
    );
    const hash = Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) >>> 8;
    return (hash >> 2) / 2 ** 22 < SHARES[layer] ? (hash & 3) + (layer > 0 ? 4 : 0) : -1;
  };
  return Array.from({ length: cells }, (_, row) =>
    Array.from({ length: cells }, (_, column) => tileAt(column, row)),
  );
}

/** It goes round the widest circle that keeps the view on the map, so on a large one it meets only new tiles. */
export function aimCamera(camera, { cells, width }, frame) {
  const centre = (cells * TILE_SIZE) / 2;
  const radius = centre - width / 2 / LEAST_ZOOM;
  const nearness = (1 - Math.cos((2 * Math.PI * frame) / FRAMES_TO_ZOOM_AND_BACK)) / 2;
  camera.x = centre + radius * Math.cos((frame * SPEED) / radius);
  camera.y = centre + radius * Math.sin((frame * SPEED) / radius);
  camera.zoom = LEAST_ZOOM * (MOST_ZOOM / LEAST_ZOOM) ** nearness;
}

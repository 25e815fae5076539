// Where the browser shows a canvas's picture in the canvas's content box.

/** How much `fit` scales a picture of the `natural` size along each axis, in a box of that `size`. */
export function scalesFor(fit: string, natural: number[], size: number[]): number[] {
  const stretched = size.map((length, axis) => length / natural[axis]);
  const contained = Math.min(...stretched);
  const scale = {
    contain: contained,
    cover: Math.max(...stretched),
    none: 1,
    'scale-down': Math.min(1, contained),
  }[fit];
  return scale === undefined ? stretched : [scale, scale];
}

/** The picture's offsets, from a computed `object-position` and the room that is left along each axis. */
export function offsetsFor(position: string, room: number[]): number[] {
  // Each is a length, a percentage, or a calc() that adds the two.
  const values = position.match(/calc\(.*?\)|\S+/g) ?? [];
  return room.map((spare, axis) => {
    const terms = (values[axis] ?? '50%').replaceAll(' ', '').matchAll(/(-?[\d.]+(?:e[-+]\d+)?)(%|px)/g);
    return [...terms].reduce((sum, [, amount, unit]) => sum + +amount * (unit === '%' ? spare / 100 : 1), 0);
  });
}

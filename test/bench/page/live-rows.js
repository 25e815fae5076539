export const SIZE = 400;
export const ROWS = 200;
/** The feed sends twice in each frame of the display, so that every frame has new data to show. */
export const INTERVAL = 8;

/** Each row is somewhere else every time. The first is the marker, which nothing but its data moves. */
export const rowsAt = (time) =>
  Array.from({ length: ROWS }, (_, id) => ({ id, x: Math.floor(time / INTERVAL + id * 37) % (SIZE - 4) }));

export const addRows = (stage) =>
  stage.addCollection({
    key: ({ id }) => id,
    props: ({ id, x }) =>
      id === 0
        ? { x, fill: '#f0f', width: 4, height: SIZE, zIndex: 1 }
        : { x, y: (id * SIZE) / ROWS, fill: 'teal', width: 4, height: 4 },
  });

// A scene's `effect` is one of these:
//   blur    the sprites move inside a blurred group
//   glow    each moves with a glow of its own
//   drift   they stand still inside a group that moves, which has the engine's `groupProps`

/** Standard deviations. */
export const BLUR = 8;
export const GLOW = 5;
export const GLOW_COLOR = '#66ffff';

export const driftAt = (frame) => ({ x: 40 * Math.sin(frame / 20), y: 30 * Math.cos(frame / 27) });

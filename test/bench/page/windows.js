// 50 rounded windows over sprites that move, the same for every engine.
import { Motion } from './motion.js';

export const WINDOW = { width: 74, height: 112, cornerRadius: 16 };
export const WINDOW_COUNT = 50;
/** Each sprite wanders this far past its window's edges. */
const OVERSHOOT = 8;

export const cornerOf = (window) => ({ x: 3 + (window % 10) * 80, y: 4 + Math.floor(window / 10) * 120 });

/** Sprite `i` is in window `i % WINDOW_COUNT`, and its place is measured from that window's corner. */
export const motionIn = ({ count, art }) =>
  new Motion({ count, art, width: WINDOW.width, height: WINDOW.height, inset: -OVERSHOOT });

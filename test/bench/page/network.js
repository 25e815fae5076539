// A network that has been laid out, so that links join nodes which are near, and whose nodes sway.
import { seededRandom } from './motion.js';

export const NODE_SIZE = 6;
export const LINK = { color: 0x80b0e0, alpha: 0.5, width: 1 };

const COLUMNS = 40;
const ROWS = 25;
/** A link spans at most this many cells each way. */
const SPAN = 3;
const SWAY = 8;

export class Network {
  nodeCount = COLUMNS * ROWS;
  x = new Float64Array(this.nodeCount);
  y = new Float64Array(this.nodeCount);
  #frame = 0;

  constructor({ count, width, height }) {
    const random = seededRandom(1);
    const near = (cell, cells) =>
      Math.abs(cells - 1 - Math.abs(cells - 1 - Math.abs(cell + Math.round((2 * random() - 1) * SPAN))));
    this.homes = Array.from({ length: this.nodeCount }, (_, i) => ({
      x: (((i % COLUMNS) + random()) * width) / COLUMNS,
      y: ((Math.floor(i / COLUMNS) + random()) * height) / ROWS,
      phase: random() * 2 * Math.PI,
    }));
    this.links = Array.from({ length: count }, (_, i) => {
      const from = i % this.nodeCount;
      const to = near(Math.floor(from / COLUMNS), ROWS) * COLUMNS + near(from % COLUMNS, COLUMNS);
      return { from, to: to === from ? from ^ 1 : to };
    });
    this.move();
  }

  move() {
    const angle = this.#frame++ / 20;
    for (let i = 0; i < this.nodeCount; i++) {
      const { x, y, phase } = this.homes[i];
      this.x[i] = x + SWAY * Math.cos(angle + phase);
      this.y[i] = y + SWAY * Math.sin(angle + phase);
    }
  }
}

import { seededRandom } from './motion.js';

/** Frames for a zoom to go in and out again. */
const ZOOM_PERIOD = 40;

/**
 * What happens in each frame of a scene that has a `tour`. The camera circles the middle of the `world` at `radius`,
 * covering `speed` pixels a frame, and zooms between 1 and `zoom`. `changes` sprites are replaced and as many
 * restacked, and `picks` points of the stage are picked.
 */
export class Tour {
  frame = 0;
  hits = 0;
  /** The point of the world at the centre of the stage, and the zoom. */
  view = { x: 0, y: 0, zoom: 1 };
  random = seededRandom(2);

  constructor({ count, width, height, world = { width, height }, tour }) {
    const defaults = { radius: 1, speed: 0, zoom: 1, changes: 0, picks: 0 };
    Object.assign(this, { count, width, height, world }, defaults, tour);
  }

  advance() {
    const { view, world, radius } = this;
    const angle = (++this.frame * this.speed) / radius;
    view.x = world.width / 2 + radius * Math.cos(angle);
    view.y = world.height / 2 + radius * Math.sin(angle);
    view.zoom = this.zoom ** Math.abs(1 - 2 * ((this.frame / ZOOM_PERIOD) % 1));
  }

  /** The index of a sprite. */
  choose() {
    return Math.floor(this.random() * this.count);
  }

  pickAll(pick) {
    for (let i = 0; i < this.picks; i++) {
      if (pick(this.random() * this.width, this.random() * this.height)) this.hits++;
    }
  }
}

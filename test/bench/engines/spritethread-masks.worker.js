import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/masks';
import { cornerOf, motionIn, WINDOW, WINDOW_COUNT } from '../page/windows.js';
import { loadFrames } from './spritethread-stage.js';

/** The engine also draws from a timer when animation frames are late, and such a draw may never be shown. */
let animationFrames = 0;
const requestFrame = requestAnimationFrame;
self.requestAnimationFrame = (callback) =>
  requestFrame((time) => {
    animationFrames++;
    callback(time);
  });

class Windows extends Sprite {
  movers = [];

  /** `kind` is 'shape', 'sprite' for a rounded sprite as the mask, or 'buffer' for one that is in a group. */
  async fill(scene, kind) {
    const frames = await loadFrames(this.stage, scene.art);
    this.motion = motionIn(scene);
    const windows = Array.from({ length: WINDOW_COUNT }, (_, i) => {
      if (kind === 'shape') return this.add({ ...cornerOf(i), ...WINDOW, mask: 'shape' });
      const mask = this.add({ ...cornerOf(i), ...(kind === 'sprite' && { ...WINDOW, fill: 'white' }) });
      if (kind === 'buffer') mask.add({ ...WINDOW, fill: 'white' });
      return this.add({ ...cornerOf(i), mask });
    });
    this.movers = Array.from(this.motion.frame, (frame, i) =>
      windows[i % WINDOW_COUNT].add({ image: frames[frame], anchorX: 0.5, anchorY: 0.5 }),
    );
  }

  action() {
    const { motion, movers } = this;
    for (let i = 0; i < movers.length; i++) {
      motion.move(i);
      movers[i].x = motion.x[i];
      movers[i].y = motion.y[i];
    }
  }

  animationFrames() {
    return animationFrames;
  }
}

serve({ Windows });

import { Sprite, serve } from 'spritethread/worker';
import 'spritethread/worker/filters';
import { driftAt, GLOW, GLOW_COLOR } from '../page/filter-scenes.js';
import { Motion } from '../page/motion.js';
import { loadFrames } from './spritethread-stage.js';

/** A draw from the engine's timer may never be shown, so these are counted too. */
let refreshes = 0;
const requestFrame = requestAnimationFrame;
self.requestAnimationFrame = (callback) =>
  requestFrame((time) => {
    refreshes++;
    callback(time);
  });

class Effects extends Sprite {
  frameCount = 0;
  sprites = [];

  async fill(scene) {
    const frames = await loadFrames(this.stage, scene.art);
    const motion = new Motion(scene);
    const filter = scene.effect === 'glow' ? `drop-shadow(0 0 ${GLOW}px ${GLOW_COLOR})` : null;
    this.motion = motion;
    this.drifts = scene.effect === 'drift';
    this.sprites = Array.from(motion.frame, (frame, i) =>
      this.add({ image: frames[frame], x: motion.x[i], y: motion.y[i], anchorX: 0.5, anchorY: 0.5, filter }),
    );
  }

  action() {
    const { motion, sprites } = this;
    if (this.drifts) this.set(driftAt(this.frameCount++));
    else {
      for (let i = 0; i < sprites.length; i++) {
        motion.move(i);
        sprites[i].x = motion.x[i];
        sprites[i].y = motion.y[i];
      }
    }
  }

  refreshes() {
    return refreshes;
  }
}

serve({ Effects });

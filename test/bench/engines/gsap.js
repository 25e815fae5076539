import { gsap } from 'gsap/gsap-core.js';
import { frameLoop } from '../page/frame-loop.js';
import { FRAME_MS, Motion } from '../page/motion.js';

/** GSAP at its cheapest: it tweens plain objects, and nothing draws them. */
export function createEngine(_element, scene) {
  const motion = new Motion(scene);
  gsap.ticker.remove(gsap.updateRoot);
  let targets = [];
  let time = gsap.globalTimeline.time();
  return {
    populate(count) {
      targets = Array.from({ length: count }, (_, i) => ({ x: motion.x[i], y: motion.y[i] }));
    },
    tween(ms) {
      for (const target of targets) {
        const to = { x: scene.width - target.x, y: scene.height - target.y };
        gsap.to(target, { ...to, duration: ms / 1000, ease: 'power1.inOut' });
      }
    },
    timeline({ ms, gap }) {
      const timeline = gsap.timeline();
      for (const [i, target] of targets.entries()) {
        const to = { x: scene.width - target.x, y: scene.height - target.y };
        timeline.to(target, { ...to, duration: ms / 1000, ease: 'power1.inOut' }, (i * gap) / 1000);
      }
    },
    lastX: () => targets.at(-1).x,
    firstX: () => targets[0].x,
    ...frameLoop(() => {
      time += FRAME_MS / 1000;
      gsap.updateRoot(time);
    }),
  };
}

import { Motion } from './motion.js';

/** Gives the scene's next sample at each call: new rows, as a socket's message is parsed into. */
export function createFeed(scene) {
  const motion = new Motion(scene);
  const ids = Array.from({ length: scene.count }, (_, i) => `truck-${i}`);
  return () =>
    ids.map((id, i) => {
      motion.move(i);
      return { id, x: motion.x[i], y: motion.y[i] };
    });
}

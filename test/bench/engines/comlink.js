// The obvious way to drive sprites in a worker: one remote call for each change.
import { wrap } from 'comlink';
import { Motion } from '../page/motion.js';

export function createEngine(_element, scene) {
  const remote = wrap(new Worker(new URL('comlink.worker.js', import.meta.url), { type: 'module' }));
  const motion = new Motion(scene);
  return {
    populate: (count) => remote.populate(count),
    async moveAll(rounds) {
      const { set } = remote;
      for (let round = 0; round < rounds; round++) {
        let last;
        for (let i = 0; i < scene.count; i++) {
          motion.move(i);
          last = set(i, { x: motion.x[i], y: motion.y[i] });
        }
        await last;
      }
    },
  };
}

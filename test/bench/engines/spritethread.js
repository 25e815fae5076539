// spritethread with the scene's logic in the worker.
import { createStage } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions, startWorker } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const stage = await createStage(element, {
    ...stageOptions(scene, options),
    worker: () => startWorker(options),
  });
  const swarm = stage.spawn('Swarm');
  await swarm.call('load', scene);
  return {
    populate: (count) => swarm.call(options.batch ? 'fillWithBatch' : 'fillWithSprites', count, scene.moving),
    step: () => stage.step(FRAME_MS),
    start: () => stage.start(),
    async stop() {
      stage.stop();
      await swarm.call('finishDrawing');
    },
    async counters() {
      const [{ draws, busy }, inWorker] = await Promise.all([stage.stats(), swarm.call('counters')]);
      return { frames: draws, busy, ...inWorker };
    },
    /** Steps with no wait for animation frames. */
    async hurry(steps) {
      for (let i = 0; i < steps; i++) await stage.step(FRAME_MS);
    },
    collide: () => swarm.call('collide'),
    collisions: () => swarm.call('collisionCount'),
  };
}

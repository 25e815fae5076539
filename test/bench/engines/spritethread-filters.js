// spritethread with filters; see page/filter-scenes.js.
import { createStage } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const url = new URL('spritethread-filters.worker.js', import.meta.url);
  const worker = () => new Worker(url, { type: 'module' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const group = stage.spawn('Effects', options.groupProps);
  return {
    populate: () => group.call('fill', scene),
    step: () => stage.step(FRAME_MS),
    start: () => stage.start(),
    async stop() {
      stage.stop();
      await stage.flush();
    },
    async counters() {
      const [{ draws, busy }, animationFrames] = await Promise.all([stage.stats(), group.call('refreshes')]);
      return { frames: draws, busy, animationFrames };
    },
  };
}

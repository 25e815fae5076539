// spritethread with rounded masks; see page/windows.js.
import { createStage } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const worker = () =>
    new Worker(new URL('spritethread-masks.worker.js', import.meta.url), { type: 'module' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const windows = stage.spawn('Windows');
  return {
    populate: () => windows.call('fill', scene, options.kind),
    step: () => stage.step(FRAME_MS),
    start: () => stage.start(),
    async stop() {
      stage.stop();
      await stage.flush();
    },
    async counters() {
      const [{ draws, busy }, animationFrames] = await Promise.all([
        stage.stats(),
        windows.call('animationFrames'),
      ]);
      return { frames: draws, busy, animationFrames };
    },
  };
}

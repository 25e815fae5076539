// spritethread with the map of page/terrain.js.
import { createStage } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const url = new URL('spritethread-terrain.worker.js', import.meta.url);
  const worker = () => new Worker(url, { type: 'module', name: options.stubDraws ? 'stub-draws' : '' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const terrain = stage.spawn('Terrain');
  return {
    populate: (cells) => terrain.call('fill', { ...scene, cells }),
    step: () => stage.step(FRAME_MS),
    start: () => stage.start(),
    stop: () => stage.stop(),
    async counters() {
      const [{ draws, busy }, vertices] = await Promise.all([stage.stats(), terrain.call('vertices')]);
      return { frames: draws, busy, vertices };
    },
  };
}

// spritethread with links between moving nodes; see page/network.js.
import { createStage } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const url = new URL('spritethread-network.worker.js', import.meta.url);
  const worker = () => new Worker(url, { type: 'module', name: options.stubDraws ? 'stub-draws' : '' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const graph = stage.spawn('Graph');
  return {
    populate: () => graph.call('fill', scene),
    step: () => stage.step(FRAME_MS),
    start: () => stage.start(),
    stop: () => stage.stop(),
    async counters() {
      const [{ draws, busy }, vertices] = await Promise.all([stage.stats(), graph.call('vertices')]);
      return { frames: draws, busy, vertices };
    },
  };
}

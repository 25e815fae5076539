// spritethread with labels, boxes or images; see page/diagram.js.
import { createStage } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

export async function createEngine(element, scene, options) {
  const url = new URL('spritethread-diagram.worker.js', import.meta.url);
  const worker = () => new Worker(url, { type: 'module' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const diagram = stage.spawn('Diagram');
  return {
    populate: () => diagram.call('fill', scene, options.kind),
    step: () => stage.step(FRAME_MS),
    stop() {},
    async counters() {
      const [{ draws, busy }, vertices] = await Promise.all([stage.stats(), diagram.call('vertices')]);
      return { frames: draws, busy, vertices };
    },
    /** Ten large outlines of different widths, whose edges all cross the view at this zoom. */
    async magnify(shape, zoom) {
      for (let i = 0; i < 10; i++) {
        const size = { x: 380 + 2 * i, y: 285 + i, width: 300 + 7 * i, height: 300 };
        stage.add({ shape, fill: 'navy', stroke: 'white', cornerRadius: 12, ...size });
      }
      stage.camera.set({ zoom });
      await stage.flush();
    },
  };
}

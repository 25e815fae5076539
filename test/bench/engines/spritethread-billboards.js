// spritethread with labelled markers under a zoom, set up from the page.
import { createStage, repeat, tween, yoyo } from 'spritethread';
import { FRAME_MS } from '../page/motion.js';
import { stageOptions } from './spritethread-stage.js';

const GOLDEN_RATIO = 1.618033988749895;
const PLASTIC_NUMBER = 1.324717957244746;

export async function createEngine(element, scene, options) {
  const url = new URL('spritethread-billboards.worker.js', import.meta.url);
  const worker = () => new Worker(url, { type: 'module' });
  const stage = await createStage(element, { ...stageOptions(scene, options), worker });
  const probe = stage.spawn('Probe');
  return {
    populate() {
      const layer = stage.add({});
      for (let i = 0; i < scene.count; i++) {
        const x = ((i / PLASTIC_NUMBER) % 1) * scene.width;
        const y = ((i / PLASTIC_NUMBER ** 2) % 1) * scene.height;
        const billboard = { offsetX: 4, priority: (i * GOLDEN_RATIO) % 1 };
        layer
          .add({ x, y, width: 2, height: 2, fill: 'orange' })
          .add({ text: `Site ${i}`, font: '12px sans-serif', fill: 'white', billboard });
      }
      // One round trip takes 20 steps, so every sample covers the same zooms.
      stage.camera.run(repeat(yoyo(tween({ zoom: 2 }, 10 * FRAME_MS, 'linear'))));
      return stage.flush();
    },
    step: () => stage.step(FRAME_MS),
    stop() {},
    async counters() {
      const [{ draws, busy }, vertices] = await Promise.all([stage.stats(), probe.call('vertices')]);
      return { frames: draws, busy, vertices };
    },
  };
}

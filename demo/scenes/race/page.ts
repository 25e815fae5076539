import { createStage } from 'spritethread';
import { DUSK, NIGHT } from '../../art/index.js';
import { byId, slider } from '../../site/dom.js';
import { onHideOrShow } from '../../site/observe.js';
import { every, hog } from '../../site/time.js';
import { COLORS, HEIGHT, PLANE, PLANES, THREAD, WIDTH } from './course.js';
import { loopOnPage } from './plain.js';
import { PLOT_HEIGHT, PLOT_TOP } from './plot.js';
import type { sprites } from './worker.js';

export async function start(signal: AbortSignal): Promise<void> {
  // The rest of your app, getting in the way.
  const load = slider('load', (ms) => `${ms} ms`);
  every(200, signal, () => hog(load.valueAsNumber));

  // On the left, the page draws.
  loopOnPage(byId('plain', HTMLCanvasElement), signal);

  // On the right, a worker does. Aborting the signal destroys it.
  const stage = await createStage<typeof sprites>(byId('stage'), {
    worker: () =>
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    width: WIDTH,
    height: HEIGHT,
    fit: 'contain',
    background: NIGHT,
    label: 'Paper planes follow a knotted thread',
    signal,
  });
  stage.add({ shape: THREAD, stroke: DUSK, strokeWidth: 2 });
  for (let i = 0; i < PLANES; i++) {
    stage.spawn('Plane', { shape: PLANE, fill: COLORS[i % COLORS.length] }, i);
  }
  const times = stage.spawn('FrameTimes', {
    y: PLOT_TOP,
    width: WIDTH,
    height: PLOT_HEIGHT,
  });

  // A stage that nobody can see sleeps, and that is no slow frame.
  onHideOrShow(stage, signal, () => times.call('skipGap').catch(() => {}));
}

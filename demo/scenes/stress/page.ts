import { createStage, type StageOptions } from 'spritethread';
import { image, NIGHT, sheet } from '../../art/index.js';
import { byId, showFailure, slider } from '../../site/dom.js';
import { onHideOrShow } from '../../site/observe.js';
import { clearFigures, type Sample, showFigures } from './figures.js';
import type { sprites } from './worker.js';

const COUNTS = [
  500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000,
];

/** Flies and measures until the stage fails or the signal aborts. */
async function run(
  renderer: StageOptions['renderer'],
  wanted: () => number,
  signal: AbortSignal,
): Promise<void> {
  const stage = await createStage<typeof sprites>(byId('stage'), {
    worker: () =>
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    height: 560,
    fit: 'contain',
    background: NIGHT,
    label: 'A spiral galaxy of paper darts',
    renderer,
    signal,
  });
  const art = await stage.loadAtlas(sheet, { image });
  const galaxy = stage.spawn('Galaxy');

  // Neither a pause nor the making of darts belongs in a frame's figures.
  let count = 0;
  let before: Sample | undefined;
  onHideOrShow(stage, signal, () => {
    before = undefined;
  });
  while (!signal.aborted) {
    if (count !== wanted()) {
      count = wanted();
      await galaxy.call('populate', count, art.frame('dart'));
      await stage.flush();
      before = undefined;
    }
    const [stats, time] = await Promise.all([
      stage.stats(),
      galaxy.call('clock'),
    ]);
    const now = { ...stats, time };
    showFigures(now, before);
    before = now;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

export async function start(signal: AbortSignal): Promise<void> {
  const step = slider('count', (step) => COUNTS[step].toLocaleString('en'));
  const wanted = (): number => COUNTS[step.valueAsNumber];

  // A stage keeps its renderer for life, so a switch is a new stage.
  let current: AbortController | undefined;
  const choice = byId('renderer', HTMLSelectElement);
  const restart = (): void => {
    current?.abort();
    current = new AbortController();
    const either = AbortSignal.any([signal, current.signal]);
    showFailure();
    clearFigures();
    run(choice.value as StageOptions['renderer'], wanted, either).catch(
      (error) => {
        if (either.aborted) return;
        showFailure(error);
        clearFigures();
      },
    );
  };
  choice.onchange = restart;
  restart();
}

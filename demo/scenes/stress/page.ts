import { createStage, type StageOptions } from 'spritethread';
import { image, NIGHT, sheet } from '../../art/index.js';
import { byId, fitted } from '../../site/dom.js';
import { every } from '../../site/time.js';
import type { sprites } from './worker.js';

const COUNTS = [
  500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000,
];

async function run(
  renderer: StageOptions['renderer'],
  signal: AbortSignal,
): Promise<void> {
  const element = byId('stage');
  const stage = await createStage<typeof sprites>(element, {
    worker: () =>
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    ...fitted(element, 560),
    background: NIGHT,
    label: 'A spiral galaxy of paper darts',
    renderer,
    signal,
  });
  const art = await stage.loadAtlas(sheet, { image });
  const galaxy = stage.spawn('Galaxy', {
    x: stage.width / 2,
    y: stage.height / 2,
  });

  const slider = byId('count', HTMLInputElement);
  const reach = 0.45 * Math.max(stage.width, stage.height);
  const populate = () =>
    galaxy.call(
      'populate',
      COUNTS[slider.valueAsNumber],
      art.frame('dart'),
      reach,
    );
  slider.onchange = () => populate().catch((error) => report(error, signal));
  await populate();

  let before = { ...(await stage.stats()), time: performance.now() };
  every(500, signal, async () => {
    const now = { ...(await stage.stats()), time: performance.now() };
    const frames = now.draws - before.draws;
    byId('drawn').textContent = (now.sprites - 1).toLocaleString('en');
    byId('fps').textContent = (
      (1000 * frames) /
      (now.time - before.time)
    ).toFixed(0);
    byId('busy').textContent = frames
      ? `${((now.busy - before.busy) / frames).toFixed(1)} ms`
      : '–';
    byId('using').textContent = now.renderer;
    before = now;
  });
}

function report(error: unknown, signal: AbortSignal): void {
  if (!signal.aborted) byId('failure').textContent = String(error);
}

export async function start(signal: AbortSignal): Promise<void> {
  const slider = byId('count', HTMLInputElement);
  slider.oninput = () =>
    byId('amount').replaceChildren(
      COUNTS[slider.valueAsNumber].toLocaleString('en'),
    );

  // A stage keeps its renderer for life, so a switch is a new stage.
  let current: AbortController | undefined;
  const choice = byId('renderer', HTMLSelectElement);
  const restart = (): void => {
    current?.abort();
    current = new AbortController();
    const either = AbortSignal.any([signal, current.signal]);
    byId('failure').textContent = '';
    run(choice.value as StageOptions['renderer'], either).catch((error) =>
      report(error, either),
    );
  };
  choice.onchange = restart;
  restart();
}

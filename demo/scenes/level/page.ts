import { createStage } from 'spritethread';
import { NIGHT } from '../../art/index.js';
import { byId } from '../../site/dom.js';
import type { sprites } from './worker.js';

export async function start(signal: AbortSignal): Promise<void> {
  const stage = await createStage<typeof sprites>(byId('stage'), {
    worker: () =>
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    height: 640,
    fit: 'contain',
    background: NIGHT,
    capture: {
      touch: true,
      keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
    },
    reducedMotion: 'ignore',
    label: 'A spool of thread runs over a quilt, and gathers buttons',
    signal,
  });

  const ending = byId('ending');
  for (const name of ['buttons', 'tumbles'] as const) {
    const output = byId(name);
    stage.on(name, ({ data }) => output.replaceChildren(`${data}`));
  }
  stage.on('threaded', () => {
    byId('result').textContent = `${byId('buttons').textContent} buttons`;
    ending.hidden = false;
    byId('again').focus({ preventScroll: true });
  });

  const game = stage.spawn('Game');
  byId('restart').onclick = byId('again').onclick = () => {
    ending.hidden = true;
    game.call('restart');
  };
  await game.call('restart');
}

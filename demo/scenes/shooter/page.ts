import { createStage } from 'spritethread';
import { NIGHT } from '../../art/index.js';
import { byId } from '../../site/dom.js';
import type { sprites } from './worker.js';

export async function start(signal: AbortSignal): Promise<void> {
  const stage = await createStage<typeof sprites>(byId('stage'), {
    worker: () =>
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    // The width follows the element's shape, also when a phone is turned.
    height: 560,
    fit: 'contain',
    background: NIGHT,
    capture: {
      touch: true,
      keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
    },
    reducedMotion: 'ignore',
    label: 'An airship and its paper planes fight a giant moth',
    signal,
  });

  // The whole game is in the worker. The page only listens.
  const ending = byId('ending');
  for (const name of ['score', 'weapons', 'pilot'] as const) {
    const output = byId(name);
    stage.on(name, ({ data }) => output.replaceChildren(`${data}`));
  }
  stage.on('over', ({ data }) => {
    byId('result').textContent = `${data} points`;
    ending.hidden = false;
    byId('again').focus({ preventScroll: true });
  });

  const game = stage.spawn('Game');
  await game.call('load');
  byId('restart').onclick = byId('again').onclick = () => {
    ending.hidden = true;
    game.call('restart');
  };
}

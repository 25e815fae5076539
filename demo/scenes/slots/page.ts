// Gradients, filters, masks, lines and rich text, all as plain data.
import { createStage, sequence, tween, yoyo } from 'spritethread';
import { CREAM, GOLD, image, NIGHT, sheet } from '../../art/index.js';
import { byId, make } from '../../site/dom.js';
import { addCabinet } from './cabinet.js';
import { Reel, SYMBOLS } from './reel.js';
import { addSky } from './sky.js';

export async function start(signal: AbortSignal): Promise<void> {
  const stage = await createStage(byId('stage'), {
    width: 720,
    height: 540,
    fit: 'contain',
    background: NIGHT,
    label: 'A neon slot machine under a night sky',
    signal,
  });
  const art = await stage.loadAtlas(sheet, { image });
  addSky(stage, art);
  const { cabinet, pane, title, payline, caption } = addCabinet(stage, art);
  const reels = [-120, 0, 120].map((x, i) => new Reel(pane, art, x, i));

  const button = byId('spin', HTMLButtonElement);
  let spins = 0;
  async function spin(): Promise<void> {
    if (button.ariaDisabled) return;
    button.ariaDisabled = 'true';
    payline.set({ drawn: 0 });
    caption.set({ spans: ['Round and round…'] });

    // This house lets every other spin win.
    const any = () => Math.floor(Math.random() * SYMBOLS.length);
    const first = any();
    const last = spins++ % 2 ? (first + 1) % SYMBOLS.length : first;
    const stops = [first, first, last];
    await Promise.all(reels.map((reel, i) => reel.spinTo(stops[i], i)));

    const won = last === first;
    const prize = { image: art.frame(SYMBOLS[first].frame), height: 22 };
    const verdict = won ? 'You win the night!' : 'So close.';
    caption.set({
      spans: [
        { text: won ? 'Three ' : 'Two ', fill: CREAM },
        prize,
        { text: `  ${verdict}`, fill: GOLD },
      ],
    });
    byId('verdict').textContent = verdict;
    button.ariaDisabled = null;
    if (!won) return;
    const flash = tween({ filter: `drop-shadow(0 0 18px ${GOLD})` }, 350);
    payline.run(tween({ drawn: 1 }, 400, 'easeOut'));
    title.run(sequence(yoyo(flash), yoyo(flash)));
  }

  cabinet.on('click', spin);
  button.onclick = spin;
  byId('save').onclick = async () => {
    const href = URL.createObjectURL(await stage.toBlob({ scale: 3 }));
    make('a', { href, download: 'lucky-moth.png' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  await spin();
}

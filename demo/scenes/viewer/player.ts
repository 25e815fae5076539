import { createStage, type Frame } from 'spritethread';
import { byId } from '../../site/dom.js';
import { onResize } from '../../site/observe.js';
import type { Artwork } from './open.js';
import type { sprites } from './worker.js';

/** The stage, and the controls that play the artwork which it shows. */
export async function createPlayer(signal: AbortSignal) {
  const caption = byId('caption');
  const menu = byId('animations', HTMLSelectElement);
  const button = byId('play');
  const stage = await createStage<typeof sprites>(byId('stage'), {
    worker: () =>
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    reducedMotion: 'ignore',
    label: 'An animation, and every frame of its file',
    signal,
  });
  const gallery = stage.spawn('Gallery');
  const arrange = () => gallery.call('arrange', devicePixelRatio);
  onResize(stage, signal, arrange);
  await arrange();

  gallery.on<Frame>('pick', ({ data: { name, width, height } }) => {
    caption.textContent = `${name}: ${width} × ${height}`;
    button.textContent = 'Play';
  });

  let shown: Artwork | undefined;
  async function show(artwork: Artwork): Promise<void> {
    const { title, frames, animations, smooth } = artwork;
    const unit = frames.length === 1 ? 'frame' : 'frames';
    const play = (): Promise<void> => {
      caption.textContent = `${title}: ${frames.length} ${unit}`;
      button.textContent = 'Pause';
      return gallery.call('play', animations.get(menu.value) ?? { frames });
    };
    menu.replaceChildren(
      ...[...animations.keys()].map((name) => new Option(name, name)),
    );
    menu.onchange = play;
    button.onclick = () => {
      if (button.textContent === 'Play') return play();
      button.textContent = 'Play';
      return gallery.call('pause');
    };

    const old = shown?.assets ?? [];
    shown = artwork;
    await Promise.all([
      gallery.call('show', frames, smooth),
      play(),
      stage.unload(old),
      stage.flush(),
    ]);
  }
  return { stage, show };
}

import { createStage, type Frame, fit, type SpriteHandle } from 'spritethread';
import { byId } from '../../site/dom.js';
import { onResize } from '../../site/observe.js';
import type { Artwork, Exhibit } from './open.js';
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
    label: 'The file that is open',
    signal,
  });
  const gallery = stage.spawn('Gallery');
  let exhibit: SpriteHandle | undefined;
  function arrange(): Promise<void> {
    const { width, height, camera } = stage;
    camera.set({ controls: !!exhibit, x: width / 2, y: height / 2, zoom: 1 });
    if (exhibit) camera.run(fit(exhibit, 0, { padding: 10 }));
    return gallery.call('arrange', devicePixelRatio);
  }
  onResize(stage, signal, arrange);
  await arrange();

  gallery.on<Frame>('pick', ({ data: { name, width, height } }) => {
    caption.textContent = `${name}: ${width} × ${height}`;
    button.textContent = 'Play';
  });

  const offer = (choices: Map<string, unknown>): void =>
    menu.replaceChildren(
      ...[...choices.keys()].map((name) => new Option(name, name)),
    );

  function showArtwork(artwork: Artwork): Promise<unknown> {
    const { title, frames, animations, smooth } = artwork;
    const unit = frames.length === 1 ? 'frame' : 'frames';
    const play = (): Promise<void> => {
      caption.textContent = `${title}: ${frames.length} ${unit}`;
      button.textContent = 'Pause';
      return gallery.call('play', animations.get(menu.value) ?? { frames });
    };
    offer(animations);
    menu.onchange = play;
    button.onclick = () => {
      if (button.textContent === 'Play') return play();
      button.textContent = 'Play';
      return gallery.call('pause');
    };
    return Promise.all([gallery.call('show', frames, smooth), play()]);
  }

  function showExhibit({ title, views }: Exhibit): Promise<unknown> {
    const view = (): Promise<void> => {
      exhibit?.destroy();
      exhibit = stage.add(views.get(menu.value));
      return arrange();
    };
    caption.textContent = `${title}. Drag and zoom.`;
    button.textContent = 'Fit';
    button.onclick = arrange;
    offer(views);
    menu.onchange = view;
    return Promise.all([gallery.call('clear'), view()]);
  }

  let shown: Artwork | Exhibit | undefined;
  async function show(opened: Artwork | Exhibit): Promise<void> {
    const old = shown?.assets ?? [];
    shown = opened;
    exhibit?.destroy();
    exhibit = undefined;
    await Promise.all([
      'views' in opened ? showExhibit(opened) : showArtwork(opened),
      arrange(),
      stage.unload(old),
      stage.flush(),
    ]);
  }
  return { stage, show };
}

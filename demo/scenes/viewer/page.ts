import {
  type Animation,
  createStage,
  play,
  type SpriteHandle,
} from 'spritethread';
import { image, NIGHT, sheet } from '../../art/index.js';
import { byId, fitted } from '../../site/dom.js';
import { addContactSheet, fitInto } from './layout.js';
import { type Artwork, fromAtlas, open } from './open.js';

export async function start(signal: AbortSignal): Promise<void> {
  const element = byId('stage');
  const caption = byId('caption');
  const failure = byId('failure');
  const menu = byId('animations', HTMLSelectElement);
  const picker = byId('picker', HTMLInputElement);
  const stage = await createStage(element, {
    ...fitted(element, 560),
    background: NIGHT,
    reducedMotion: 'ignore',
    label: 'An animation, and every frame of its file',
    signal,
  });

  // The preview is beside the frames, or above them on a phone.
  const { width, height } = stage;
  const [left, top] = width > height ? [0.42 * width, 0] : [0, 0.42 * height];
  const preview = stage.add({ x: (left || width) / 2, y: (top || height) / 2 });
  function animate(animation: Animation): void {
    preview.set(fitInto(animation.frames, 0.66 * (left || top), 8));
    preview.run(play(animation, { loop: true }));
  }

  let shown: { artwork: Artwork; grid: SpriteHandle } | undefined;
  function show(artwork: Artwork): void {
    const { title, frames, animations } = artwork;
    const grid = stage.add({ x: left + 16, y: top + 16 });
    addContactSheet(
      grid,
      frames,
      { width: width - left - 32, height: height - top - 32 },
      (frame) => {
        animate({ frames: [frame] });
        caption.textContent = `${frame.name}: ${frame.width} × ${frame.height}`;
      },
    );
    menu.replaceChildren(
      ...[...animations.keys()].map((name) => new Option(name, name)),
    );
    const playChosen = (): void => {
      animate(animations.get(menu.value) ?? { frames });
      caption.textContent = `${title}: ${frames.length} ${frames.length === 1 ? 'frame' : 'frames'}`;
    };
    menu.onchange = playChosen;
    playChosen();

    shown?.grid.destroy();
    if (shown) stage.unload(shown.artwork.asset);
    shown = { artwork, grid };
  }

  async function receive(files: File[]): Promise<void> {
    if (files.length === 0) return;
    failure.textContent = '';
    try {
      show(await open(stage, files));
    } catch (error) {
      // The message names the file and the fault. What was showing stays.
      if (!signal.aborted) failure.textContent = (error as Error).message;
    }
  }

  show(fromAtlas('sheet.json', await stage.loadAtlas(sheet, { image })));
  picker.onchange = () => {
    receive([...(picker.files ?? [])]);
    picker.value = '';
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    receive([...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener('drop', drop, { signal });
}

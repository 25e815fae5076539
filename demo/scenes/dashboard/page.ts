// The page lays out the map, and hands the flights over to a feed.
import { createStage, fit } from 'spritethread';
import { image, NIGHT, sheet } from '../../art/index.js';
import { byId, showFailure } from '../../site/dom.js';
import { onResize } from '../../site/observe.js';
import { WORLD } from './geography.js';
import { addMap } from './map.js';
import { showPanels } from './panels.js';

export async function start(signal: AbortSignal): Promise<void> {
  const stage = await createStage(byId('stage'), {
    background: NIGHT,
    label: 'A map of the flights between seven ports',
    // Only the page can fetch a feature, and it may be busy later.
    preload: ['remote', 'collections', 'billboards', 'access'],
    signal,
  });
  const art = await stage.loadAtlas(sheet, { image });
  addMap(stage, art);

  const gestures = { pan: true, wheel: true, pinch: true, keys: true };
  stage.camera.set({
    controls: { ...gestures, select: true, zoom: [0.2, 8] },
    limits: WORLD,
  });
  const showAll = (ms = 0) => stage.camera.run(fit(WORLD, ms));
  showAll();
  onResize(stage, signal, showAll);
  byId('whole').onclick = () => showAll(500);

  const sky = stage.add({ access: { role: 'listbox', label: 'Flights' } });
  const feed = new Worker(new URL('./worker.ts', import.meta.url), {
    type: 'module',
  });
  feed.postMessage(null, [stage.connect({ sky, dart: art.frame('dart') })]);
  feed.onmessage = ({ data }) => signal.aborted || showPanels(data);
  feed.onerror = () => showFailure('The feed has stopped. Reload the page.');
  signal.addEventListener('abort', () => feed.terminate());
}

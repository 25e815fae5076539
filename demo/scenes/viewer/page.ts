import { byId, showFailure } from '../../site/dom.js';
import { droppedFiles, type Files, pickedFiles } from './files.js';
import { type Opener, openSample } from './open.js';
import { createPlayer } from './player.js';
import { sort } from './sort.js';

const WANTED =
  'Bring images, an exported sprite sheet with its JSON, XML, plist or ' +
  '.atlas file, a map of Tiled or LDtk, or a BMFont.';

/** "a, b, c and 2 more" */
function listOf(names: string[]): string {
  const unique = [...new Set(names)];
  const rest = unique.splice(3).length;
  return unique.join(', ') + (rest ? ` and ${rest} more` : '');
}

/** A narrow menu cuts the end off. */
const nameFirst = (path: string): string =>
  path.replace(/(.*)\/(.*)/, '$2 in $1');

export async function start(visit: AbortSignal): Promise<void> {
  const menu = byId('artworks', HTMLSelectElement);
  const loading = byId('loading');
  const player = createPlayer(visit);

  // Only the latest request counts. What was showing stays until it is ready.
  let latest: AbortController | undefined;
  async function open(opener: Opener): Promise<void> {
    latest?.abort();
    latest = new AbortController();
    const signal = AbortSignal.any([visit, latest.signal]);
    showFailure();
    loading.textContent = 'Loading…';
    try {
      const { stage, show } = await player;
      const artwork = await opener(stage, signal);
      if (signal.aborted) return await stage.unload(artwork.assets);
      showFailure(artwork.faults.slice(0, 3).join(' '));
      await show(artwork);
    } catch (error) {
      if (!signal.aborted) showFailure(error);
    }
    if (!signal.aborted) loading.textContent = '';
  }

  function receive(files: Files | Promise<Files>): void {
    open(async (stage, signal) => {
      const { openers, skipped } = await sort(await files);
      signal.throwIfAborted();
      const [first] = openers.values();
      if (!first) {
        const what = listOf(skipped) || 'that folder';
        throw new Error(`Nothing to open in ${what}. ${WANTED}`);
      }
      menu.replaceChildren(
        ...[...openers.keys()].map((path) => new Option(nameFirst(path), path)),
      );
      menu.onchange = () => open(openers.get(menu.value) ?? first);
      byId('others').textContent =
        (openers.size > 1 ? `${openers.size - 1} more in the menu. ` : '') +
        (skipped.length > 0 ? `Skipped ${listOf(skipped)}.` : '');
      return first(stage, signal);
    });
  }

  for (const id of ['picker', 'folder-picker']) {
    const picker = byId(id, HTMLInputElement);
    picker.onchange = () => {
      if (picker.files?.length) receive(pickedFiles(picker.files));
      picker.value = '';
    };
  }
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') receive(droppedFiles(event.dataTransfer));
  };
  for (const type of ['dragenter', 'dragover', 'drop'] as const)
    addEventListener(type, onDrag, { signal: visit });
  await open(openSample);
}

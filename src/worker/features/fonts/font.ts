import type { Font, LoadSettings } from '../../../shared/assets.js';
import { fail, invalid } from '../../../shared/errors.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { webFonts } from '../../assets/web-fonts.js';
import { features } from '../../registry/registry.js';
import { warmFont } from '../../render/looks/shared-frames.js';
import { type LoadedFile, loadFile } from '../images/file.js';
import { explain, headOf, sniff } from '../images/formats/sniff.js';
import { decodeText } from '../images/formats/text.js';
import { newAssetId } from '../images/keep-frames.js';

export type FontSettings = LoadSettings & { base: string; family: string };
/** Reads a font, and gives how to add it to the worker's fonts and delete it from them. */
export type FontReader = (
  scope: LoadScope,
  file: LoadedFile,
  settings: FontSettings,
) => Promise<(verb: 'add' | 'delete') => void>;

/** Filled in by rich text, which alone can draw such a font. */
export const bitmapFormat = {} as { read: FontReader };

const isBitmapFont = (bytes: Uint8Array): boolean =>
  sniff(bytes) === 'text' &&
  (headOf(bytes, 3) === 'BMF' ||
    /lineHeight|xadvance|info\s+face|<font>|"(pages|chars)"/i.test(decodeText(bytes.subarray(0, 65_536))));

/** A worker does not see the page's web fonts, so it needs its own. */
export function loadFont(scope: LoadScope, source: unknown, settings: LoadSettings): Promise<Font> {
  const { family, base: _base, image, ...descriptors } = settings;
  if (typeof family !== 'string' || !family) invalid('A font family', 'a name', family);
  return scope.share(`font ${JSON.stringify([family, descriptors])}`, !image && source, async (scope) => {
    const file = await loadFile(scope, source);
    const read = isBitmapFont(file.bytes)
      ? await features.load('richText').then(() => bitmapFormat.read)
      : readWebFont;
    const apply = await read(scope, file, settings as FontSettings);
    const change = (verb: 'add' | 'delete') => {
      apply(verb);
      webFonts.version++;
      scope.host.imagesChanged();
    };
    change('add');
    warmFont(`16px ${JSON.stringify(family)}`);
    scope.onRelease(() => change('delete'));
    return { $asset: newAssetId(), family };
  });
}

const readWebFont: FontReader = async (_scope, { bytes, label }, settings) => {
  const { fonts } = self;
  if (!fonts) fail('unsupported', `This browser cannot load ${label} in a worker. Use a system font.`);
  try {
    const face = await new FontFace(settings.family, bytes, settings).load();
    return (verb) => fonts[verb](face);
  } catch (error) {
    const kind = sniff(bytes);
    const problem = kind === 'font' ? 'damaged, or has a wrong descriptor' : `${explain(kind)}, not a font`;
    fail('bad-font', `${label} is ${problem}. Check the file.`, error);
  }
};

import type { Font, FontOptions } from '../../../shared/assets.js';
import { fail, invalid } from '../../../shared/errors.js';
import { environment } from '../../assets/environment.js';
import { loadFile } from '../../assets/file.js';
import { explain, sniff } from '../../assets/formats/sniff.js';
import { newAssetId } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';

/** `version` goes up when a font comes or goes: text laid out before then is out of date. */
export const webFonts = { version: 0 };

/** A worker does not see the page's web fonts, so it needs its own. */
export function loadFont(
  scope: LoadScope,
  family: string,
  source: unknown,
  options?: FontOptions,
): Promise<Font> {
  if (typeof family !== 'string' || !family) invalid('A font family', 'a name', family);
  const { signal: _signal, base: _base, ...descriptors } = options ?? {};
  return scope.share(`font ${JSON.stringify([family, descriptors])}`, source, async (scope) => {
    const { bytes, label } = await loadFile(scope, source);
    const { fonts } = self;
    if (!fonts) fail('unsupported', `This browser cannot load ${label} in a worker. Use a system font.`);
    let face: FontFace;
    try {
      face = await new FontFace(family, bytes, descriptors).load();
    } catch (error) {
      const kind = sniff(bytes);
      const problem = kind === 'font' ? 'damaged, or has a wrong descriptor' : `${explain(kind)}, not a font`;
      fail('bad-font', `${label} is ${problem}. Check the file.`, error);
    }
    const change = (verb: 'add' | 'delete') => {
      fonts[verb](face);
      webFonts.version++;
      environment.imagesChanged();
    };
    change('add');
    scope.onRelease(() => change('delete'));
    return { $asset: newAssetId(), family };
  });
}

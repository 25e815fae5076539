import type { Font, LoadSettings } from '../../../shared/assets.js';
import { fail, invalid } from '../../../shared/errors.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { webFonts } from '../../assets/web-fonts.js';
import { warmFont } from '../../render/looks/shared-frames.js';
import { loadFile } from '../images/file.js';
import { explain, sniff } from '../images/formats/sniff.js';
import { newAssetId } from '../images/keep-frames.js';

/** A worker does not see the page's web fonts, so it needs its own. */
export function loadFont(scope: LoadScope, source: unknown, settings: LoadSettings): Promise<Font> {
  const { family, base: _base, ...descriptors } = settings;
  if (typeof family !== 'string' || !family) invalid('A font family', 'a name', family);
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
      scope.host.imagesChanged();
    };
    change('add');
    warmFont(`16px ${JSON.stringify(family)}`);
    scope.onRelease(() => change('delete'));
    return { $asset: newAssetId(), family };
  });
}

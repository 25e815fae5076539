import { fail } from '../../../shared/errors.js';
import { checkPixels } from '../../../shared/limits.js';
import type { AssetHost } from '../../assets/asset-host.js';
import { Region, RenderTarget, Texture } from '../../assets/texture.js';
import { sniff } from '../../features/images/formats/sniff.js';
import { badImage } from '../../features/images/image.js';
import { readFromDisk } from './disk.js';
import { imageSize } from './image-size.js';

/** A region of the image's size, which has no pixels. */
function measureImage(bytes: Uint8Array, label: string): Region {
  const kind = sniff(bytes);
  const [width, height] = imageSize(bytes, kind);
  if (!(width > 0 && height > 0)) badImage(label, kind);
  checkPixels(label, width, height);
  return new Region(new Texture(Object.assign(new RenderTarget(), { width, height })));
}

/** Loading with no page. Where there is no decoder either, files come from the disk and images are only measured. */
export function headlessAssets(base: string): AssetHost {
  const host: AssetHost = {
    askPage: () => fail('unsupported', 'Only a page can decode this file, and createScene has none.'),
    imagesChanged() {},
    holdFlush() {},
  };
  if (typeof createImageBitmap !== 'undefined') return host;
  return {
    ...host,
    // Two scenes may mean different files by one URL.
    loads: new Map(),
    readFile: (url) => (url.startsWith('file:') ? readFromDisk(url, base) : undefined),
    measureImage,
  };
}

import type { Animation, Font, FormatName, Loaded, LoadSettings } from '../../../shared/assets.js';
import type { Atlas } from '../../../shared/atlas.js';
import type { Frame } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { features } from '../../registry/registry.js';
import { loadFile } from './file.js';

/** Reads one kind of file. A source that is a URL is absolute, and `base` is for any others in the settings. */
type Format<Asset> = (
  scope: LoadScope,
  source: unknown,
  settings: LoadSettings & { base: string },
) => Promise<Asset>;

export interface Formats {
  image: Format<Frame>;
  atlas: Format<Atlas<Frame>>;
  grid: Format<Atlas<Frame>>;
  animation: Format<Animation<Frame> & Loaded>;
  font: Format<Font>;
  map: Format<Loaded>;
}

export type AssetOf<Name extends FormatName> = Awaited<ReturnType<Formats[Name]>>;

/** Loads a source in that format, after fetching the feature that reads it if need be. */
export async function loadAs(
  format: FormatName,
  ...args: Parameters<Format<unknown>>
): Promise<AssetOf<FormatName>> {
  const [scope, source] = args;
  const missing = features.missingFor('formats', format);
  const read = () => (features.formats as Formats)[format](...args);
  if (!missing) return read();
  // The file travels while the code that reads it does.
  return scope.briefly(async (early) => {
    await Promise.all([features.load(missing), typeof source === 'string' && loadFile(early, source)]);
    return read();
  });
}

import { AssetLimit } from '../../../../shared/asset-limits.js';
import { checkLimit } from '../../../../shared/limits.js';
import { explain, sniff } from '../../images/formats/sniff.js';
import { decodeText } from '../../images/formats/text.js';
import { parseLibgdx } from './libgdx.js';
import { badAtlas, type Sheet } from './sheet.js';
import { parseSparrow } from './sparrow.js';
import { parseTexturePacker } from './texture-packer.js';

/** Reads an atlas in any format, told by its content alone. */
export function parseSheet(bytes: Uint8Array, file: string): Sheet {
  checkLimit(`The size in bytes of ${file}`, bytes.length, AssetLimit.AtlasBytes, 'Split it.');
  const kind = sniff(bytes);
  if (kind !== 'text') badAtlas(file, `is ${explain(kind)}, not an atlas`);
  const text = decodeText(bytes).trim();
  const parse =
    text[0] === '<'
      ? parseSparrow
      : /^[ \t]*(xy|bounds)[ \t]*:/m.test(text)
        ? parseLibgdx
        : text.includes('{')
          ? parseTexturePacker
          : badAtlas(file, 'is cut off, or no TexturePacker, Aseprite, Sparrow or libGDX atlas');
  const sheet = parse(text, file);
  if (!sheet.pages.some((page) => page.cells.length)) badAtlas(file, 'lists no frames');
  return sheet;
}

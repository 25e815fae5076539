import { AssetLimit } from '../../../../shared/asset-limits.js';
import { checkLimit } from '../../../../shared/limits.js';
import { explain, headOf, sniff } from '../../images/formats/sniff.js';
import { decodeText } from '../../images/formats/text.js';
import { readTags } from '../../images/formats/xml.js';
import { readSpritemap } from './animate.js';
import { readCocos } from './cocos.js';
import { parseJson, startsAsJson } from './json.js';
import { parseLibgdx } from './libgdx.js';
import { parsePlist } from './plist.js';
import { badAtlas, type Sheet, unknownFormat } from './sheet.js';
import { parseSparrow } from './sparrow.js';
import { isTexturePacker, readTexturePacker } from './texture-packer.js';

/** Reads an atlas in any format, told by its content alone. */
export function parseSheet(bytes: Uint8Array, file: string): Sheet {
  checkLimit(`The size in bytes of ${file}`, bytes.length, AssetLimit.AtlasBytes, 'Split it.');
  const kind = sniff(bytes);
  if (kind === 'html' || kind === 'empty') badAtlas(file, `is ${explain(kind)}, not an atlas`);
  if (kind !== 'text') unknownFormat(file, `${explain(kind)}, not an atlas`);
  if (headOf(bytes, 6) === 'bplist') unknownFormat(file, 'a binary plist, which cannot be read');
  const sheet = parseText(decodeText(bytes).trim(), file);
  if (!sheet.pages.some((page) => page.cells.length)) badAtlas(file, 'lists no frames');
  return sheet;
}

function parseText(text: string, file: string): Sheet {
  if (text[0] === '<') return parseXml(text, file);
  if (/^[ \t]*(xy|bounds)[ \t]*:/m.test(text)) return parseLibgdx(text, file);
  if (startsAsJson(text)) return parseAnyJson(text, file);
  // A libGDX atlas begins with the name of an image.
  return /^[^\n\r]{1,260}\.(png|jpe?g|webp)$/im.exec(text.slice(0, 300))?.index === 0
    ? badAtlas(file, 'is cut off before its first frame')
    : unknownFormat(file);
}

function parseXml(text: string, file: string): Sheet {
  const [root] = readTags(text);
  if (!root?.attributes) badAtlas(file, 'is cut off or not valid XML');
  if (root.name === 'TextureAtlas') return parseSparrow(text, file);
  return root.name === 'plist' || root.name === 'dict'
    ? readCocos(parsePlist(text, file), file)
    : unknownFormat(file);
}

function parseAnyJson(text: string, file: string): Sheet {
  const root = parseJson(text, file);
  if (root?.ATLAS) return readSpritemap(root, file);
  if (root?.AN || root?.ANIMATION) {
    unknownFormat(file, "Adobe Animate's timeline, which cannot be read; its images are in spritemap1.json");
  }
  return isTexturePacker(root) ? readTexturePacker(root, file) : unknownFormat(file);
}

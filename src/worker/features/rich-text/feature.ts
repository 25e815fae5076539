import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import { bitmapFormat } from '../fonts/font.js';
import { namesBitmapFont } from './bmfont/families.js';
import { readBitmapFont } from './bmfont/load.js';
import { RichTextLook } from './rich-text.js';
import { acceptSpans } from './spans.js';

bitmapFormat.read = readBitmapFont;

function isRich({ extras }: Node): boolean {
  if (extras.spans !== null) return true;
  if (extras.text === null) return false;
  return extras.letterSpacing !== 0 || extras.maxLines !== null || namesBitmapFont(extras.font);
}

/** Spans, letter spacing, ellipses and bitmap fonts. */
export const richTextFeature: Feature = {
  props: ['spans', 'letterSpacing', 'maxLines'],
  propHandlers: { spans: { accept: acceptSpans } },
  looks: [{ precedence: Precedence.RichText, suits: isRich, Look: RichTextLook }],
};

import { readTags } from './xml.js';

/** Rewrites an SVG so that every browser takes it as an image, and gives it the same size. */
export function prepareSvg(source: string): string {
  // The declaration may name an encoding that the text no longer has.
  const svg = source.trim().replace(/^<\?xml\s[^>]*>/, '');
  const [root] = readTags(svg);
  if (!root?.attributes) return svg;
  const { attributes, index, text } = root;
  let tag = text;
  const add = (attribute: string) => {
    tag = tag.replace(/^<[^\s/>]+/, `$& ${attribute}`);
  };
  // Markup copied out of a page has no namespace.
  if (!attributes.has('xmlns')) add('xmlns="http://www.w3.org/2000/svg"');
  const isFixed = (key: string) => /^\s*[\d.][^%]*$/.test(attributes.get(key) ?? '');
  const [, , width, height] = (attributes.get('viewBox')?.match(/[^\s,]+/g) ?? []).map(Number);
  if (!isFixed('width') && !isFixed('height') && width > 0 && height > 0) {
    tag = tag.replace(/\s(width|height)\s*=\s*("[^"]*"|'[^']*')/g, '');
    add(`width="${width}" height="${height}"`);
  }
  return svg.slice(0, index) + tag + svg.slice(index + text.length);
}

import { declaredSize } from '../../features/images/formats/image-header.js';
import { headOf, type Kind } from '../../features/images/formats/sniff.js';
import { prepareSvg } from '../../features/images/formats/svg.js';
import { decodeText } from '../../features/images/formats/text.js';
import { readTags } from '../../features/images/formats/xml.js';

type Size = [width: number, height: number];

const PIXELS_PER: Record<string, number> = {
  '': 1,
  px: 1,
  pt: 1.3333,
  pc: 16,
  in: 96,
  cm: 37.795,
  mm: 3.7795,
  em: 16,
};
/** What a browser gives an SVG that names no size. */
const DEFAULT_SVG: Size = [300, 150];

/** The size that a browser would decode an image at, from its header alone. Zeros if unknown. */
export function imageSize(bytes: Uint8Array, kind: Kind): Size {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const head = headOf(bytes, 4096);
  try {
    if (kind === 'svg') return svgSize(prepareSvg(decodeText(bytes)));
    if (kind === 'webp' && head[15] === ' ')
      return [view.getUint16(26, true) & 0x3fff, view.getUint16(28, true) & 0x3fff];
    if (kind === 'webp' && head[15] === 'L') {
      const bits = view.getUint32(21, true);
      return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
    }
    const extents = kind === 'avif' ? head.indexOf('ispe') : -1;
    if (extents >= 0) return [view.getUint32(extents + 8), view.getUint32(extents + 12)];
  } catch {
    return [0, 0];
  }
  return declaredSize(bytes, kind);
}

function svgSize(svg: string): Size {
  const [{ attributes }] = readTags(svg);
  const [width, height] = ['width', 'height'].map((name) => {
    const [, amount, unit] = /^\s*([\d.]+)([a-z]*)\s*$/.exec(attributes?.get(name) ?? '') ?? [];
    return Number(amount) * PIXELS_PER[unit];
  });
  const [, , across, down] = (attributes?.get('viewBox')?.match(/[^\s,]+/g) ?? []).map(Number);
  return [
    Math.round(width || (height * across) / down || DEFAULT_SVG[0]),
    Math.round(height || (width * down) / across || DEFAULT_SVG[1]),
  ];
}

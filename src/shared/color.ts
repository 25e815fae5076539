/** A CSS colour, or 0xRRGGBB. */
export type Color = string | number;

declare const OffscreenCanvas:
  | (new (
      width: number,
      height: number,
    ) => { getContext(type: '2d'): Probe })
  | undefined;
interface Probe {
  fillStyle: string;
}

const parsed = new Map<string, number>();
let probe: Probe | undefined;

/**
 * A colour as 0xTTRRGGBB, or -1 if it is none. T is transparency, so that a plain 0xRRGGBB is opaque and is
 * its own packed form.
 */
export function packColor(color: Color): number {
  if (typeof color === 'number') return color;
  let packed = parsed.get(color);
  if (packed === undefined) {
    if (parsed.size > 4096) parsed.clear();
    packed = parseHex(color) ?? parseByCanvas(color);
    parsed.set(color, packed);
  }
  return packed;
}

/** Any colour, packed ones too, as CSS. */
export function cssColor(color: Color): string {
  if (typeof color === 'string') return color;
  return `#${((color & 0xffffff) * 256 + 255 - (color >>> 24)).toString(16).padStart(8, '0')}`;
}

/** Between two packed colours. As in CSS each counts by its opacity, so a fade from transparent passes through no grey. */
export function mixColors(from: number, to: number, progress: number): number {
  const bounded = Math.max(0, Math.min(1, progress));
  const added = (255 - (to >>> 24)) * bounded;
  const opacity = (255 - (from >>> 24)) * (1 - bounded) + added;
  const share = added / opacity || 0;
  let mixed = Math.round(255 - opacity);
  for (let shift = 16; shift >= 0; shift -= 8) {
    mixed = mixed * 256 + Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share);
  }
  return mixed;
}

/** Whether it begins as a CSS gradient does. The feature that draws those checks the rest. */
export function isGradient(value: unknown): value is string {
  return typeof value === 'string' && /^\s*(repeating-)?(linear|radial|conic)-gradient\(/i.test(value);
}

export function isColor(value: unknown): value is Color {
  if (typeof value === 'string') return packColor(value) >= 0;
  return typeof value === 'number' && value === (value & 0xffffff);
}

function parseHex(text: string): number | undefined {
  if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) return undefined;
  const digits = text.length < 6 ? text.slice(1).replace(/./g, '$&$&') : text.slice(1);
  const rgba = Number.parseInt(digits.padEnd(8, 'f'), 16);
  return (255 - (rgba & 255)) * 2 ** 24 + (rgba >>> 8);
}

function parseByCanvas(text: string): number {
  // Under Node nothing is drawn, so a scene under test may use any colour name.
  if (typeof OffscreenCanvas === 'undefined') return /^[a-z]/i.test(text) ? 0 : -1;
  probe ??= new OffscreenCanvas(1, 1).getContext('2d');
  // A canvas ignores what is no colour, so such text reads back as whatever was there before.
  const [style, again] = ['#000', '#fff'].map((before) => {
    const context = probe as Probe;
    context.fillStyle = before;
    context.fillStyle = text;
    return context.fillStyle;
  });
  if (style !== again) return -1;
  // Mixing turns any other space into sRGB. Reading a pixel would too, but that can wait for the page, or be noise.
  if (!/^(#|rgb)/.test(style)) probe.fillStyle = `color-mix(in srgb, ${style}, ${style})`;
  const srgb = probe.fillStyle;
  if (srgb[0] === '#') return parseHex(srgb) as number;
  const numbers = (srgb.match(/-?[\d.]+(e[-+]?\d+)?|none/g) ?? []).map((each) => Number(each) || 0);
  const unit = srgb.startsWith('rgb') ? 1 : 255;
  const [red, green, blue] = numbers.map((each) => Math.round(Math.min(255, Math.max(0, each * unit))));
  return (255 - Math.round((numbers[3] ?? 1) * 255)) * 2 ** 24 + (red << 16) + (green << 8) + blue;
}

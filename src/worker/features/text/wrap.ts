/** Scripts that are written without spaces, from Thai to Chinese, emoji, and the stand-in for an inline image. */
const SPACELESS = '[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\uff00-\ufffc\u{1f000}-\u{3ffff}]';

/**
 * Where two words may part: after a space or a hyphen, and beside a spaceless script, though not after an
 * opening bracket or a no-break space, nor before closing punctuation.
 */
const BREAK = new RegExp(
  `(?<=[ \t\u200b]|\\p{L}-)(?=\\S)|(?<![\\p{Ps}\\p{Pi}\xa0])((?<=${SPACELESS})|(?=${SPACELESS}))(?![\\s\\p{Pe}\\p{Pf}\\p{Po}\u30fc\u3005])`,
  'uy',
);

const STRETCH = 500;
const textOf = ({ segment }: Intl.SegmentData): string => segment;
const segmenters: Record<string, Intl.Segmenter> = {};

export function split(text: string, granularity: 'word' | 'grapheme'): string[] {
  // Firefox has had a segmenter only since version 125.
  if (!Intl.Segmenter) return [...text];
  segmenters[granularity] ??= new Intl.Segmenter(undefined, { granularity });
  const parts: string[] = [];
  // V8 copies the whole text for each segment, so it gets a stretch at a time. The last of each may be cut short.
  for (let at = 0; at < text.length; ) {
    const found = Array.from(segmenters[granularity].segment(text.slice(at, at + STRETCH)), textOf);
    if (at + STRETCH < text.length) found.length = Math.max(1, found.length - 2);
    for (const part of found) {
      parts.push(part);
      at += part.length;
    }
  }
  return parts;
}

/** The width of the part of a paragraph that starts at `at`. */
type Measure = (part: string, at: number) => number;

/** Breaks a paragraph into lines of at most `limit`. Only a word that fits on no line is broken within. */
export function wrap(paragraph: string, limit: number, measure: Measure): string[] {
  if (measure(paragraph, 0) <= limit) return [paragraph];
  const pieces = [''];
  let at = 0;
  for (const word of split(paragraph, 'word')) {
    BREAK.lastIndex = at;
    if (BREAK.test(paragraph)) pieces.push(word);
    else pieces[pieces.length - 1] += word;
    at += word.length;
  }

  const lines = [''];
  let used = 0;
  at = 0;
  for (const piece of pieces) {
    for (const part of measure(piece.trimEnd(), at) > limit ? split(piece, 'grapheme') : [piece]) {
      // Spaces at the end of a line hang over its edge.
      const solid = part.trimEnd();
      if (used > 0 && solid && used + measure(solid, at) > limit) {
        lines.push('');
        used = 0;
      }
      lines[lines.length - 1] += part;
      used += measure(part, at);
      at += part.length;
    }
  }
  return lines.map((line) => line.trimEnd());
}

import { split, wrap } from '../text/wrap.js';
import { levelsOf, MAY_REORDER, reorder } from './bidi.js';
import type { Run, Style } from './runs.js';
import { StyledText, setInLine } from './styled-text.js';

export interface Line {
  /** From left to right. */
  readonly runs: Run[];
  readonly width: number;
  /** The style that it starts in, which gives an empty line its height. */
  readonly style: Style;
}

export interface Flow {
  readonly style: Style;
  readonly rightToLeft: boolean;
  readonly wrapWidth: number | null;
  readonly maxLines: number;
  readonly letterSpacing: number;
}

const LINE_END = /\r\n?|\n/g;

/** Breaks a text into lines, and ends it with an ellipsis where it has too many. */
export function breakIntoLines(styled: StyledText, flow: Flow): Line[] {
  const { text } = styled;
  const { wrapWidth, maxLines, rightToLeft } = flow;
  const lines: Line[] = [];
  for (let next = 0; next <= text.length && lines.length < maxLines; ) {
    const first = next;
    LINE_END.lastIndex = first;
    const lineEnd = LINE_END.exec(text);
    const paragraph = text.slice(first, lineEnd?.index);
    next = first + paragraph.length + (lineEnd?.[0].length ?? 1);

    const levels = rightToLeft || MAY_REORDER.test(paragraph) ? levelsOf(paragraph, +rightToLeft) : null;
    const levelAt = levels ? (index: number) => levels[index - first] : undefined;
    const measure = (part: string, at: number) => styled.widthOf(first + at, first + at + part.length);
    let end = first;
    for (const part of wrapWidth === null ? [paragraph] : wrap(paragraph, wrapWidth, measure)) {
      if (lines.length === maxLines) break;
      // Only the spaces that hang over the last line's edge lie between the two.
      const start = text.indexOf(part, end);
      end = start + part.length;
      const isCut = lines.length + 1 === maxLines && /\S/.test(text.slice(end));
      const runs = isCut ? cutShort(styled, start, end, flow, levelAt) : styled.runsOf(start, end, levelAt);
      if (levels) reorder(runs);
      lines.push({ runs, width: setInLine(runs), style: styled.styleAt(start) ?? flow.style });
    }
  }
  return lines;
}

/** As much of a line as leaves room for an ellipsis, and then that, in the style of what it follows. */
function cutShort(
  styled: StyledText,
  start: number,
  end: number,
  flow: Flow,
  levelAt?: (index: number) => number,
): Run[] {
  const graphemes = split(styled.text.slice(start, end), 'grapheme');
  const endAfter = (count: number) => start + graphemes.slice(0, count).join('').trimEnd().length;
  const ellipsisAt = (end: number) =>
    ellipsisIn(styled.styleAt(Math.max(start, end - 1)) ?? flow.style, flow);
  let fitting = 0;
  for (let most = graphemes.length; fitting < most; ) {
    const count = (fitting + most + 1) >> 1;
    const end = endAfter(count);
    if (styled.widthOf(start, end) + setInLine(ellipsisAt(end)) <= (flow.wrapWidth ?? Infinity))
      fitting = count;
    else most = count - 1;
  }
  const cut = endAfter(fitting);
  return [...styled.runsOf(start, cut, levelAt), ...ellipsisAt(cut)];
}

function ellipsisIn(style: Style, { letterSpacing, rightToLeft }: Flow): Run[] {
  const [font] = style.typeface.bitmapFonts;
  const ellipsis = new StyledText(letterSpacing);
  ellipsis.addText(font && !font.covers('…') && font.covers('.') ? '...' : '…', style);
  return ellipsis.runsOf(0, ellipsis.text.length, () => +rightToLeft);
}

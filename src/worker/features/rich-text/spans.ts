import { checkNumber, checkType } from '../../../shared/checks.js';
import { type Color, isColor, isGradient } from '../../../shared/color.js';
import type { ImageSpan, TextSpan } from '../../../shared/drawing/spans.js';
import { invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { isFrame, propOf } from '../../../shared/props.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { type Frame, frameOf } from '../../assets/frame.js';
import { features } from '../../registry/registry.js';
import type { Node } from '../../scene/node.js';
import { accept } from '../../scene/props.js';
import { MAX_LENGTH } from '../text/layout.js';
import { checkFont } from './typeface.js';

const MAX_SPANS = 10_000;

export type KeptImage = ImageSpan & { readonly image: Frame };
export type KeptSpan = string | TextSpan | KeptImage;

/** A checked and frozen copy, so `get` can give it as it is. */
export function acceptSpans(value: unknown, node: Node): readonly KeptSpan[] {
  const given = value as unknown[];
  checkLimit('The number of spans', given.length, MAX_SPANS, 'Split them among sprites.');
  const spans = Array.from(given, (span, index) => acceptSpan(span, `spans[${index}]`, node));
  const length = spans.reduce((sum, span) => sum + lengthOf(span), 0);
  checkLimit('The length of a text', length, MAX_LENGTH, 'Split it among sprites.');
  return Object.freeze(spans);
}

const lengthOf = (span: KeptSpan): number =>
  typeof span === 'string' ? span.length : 'text' in span ? span.text.length : 1;

function acceptSpan(span: unknown, name: string, node: Node): KeptSpan {
  if (typeof span === 'string') return span;
  const fields: Record<string, unknown> = Object(span);
  if ((fields.text === undefined) === (fields.image === undefined))
    invalid(name, 'a string, or an object with either text or image', span);
  return Object.freeze(
    fields.image === undefined ? acceptText(fields, name, node) : acceptImage(fields, name),
  );
}

function acceptText(span: Record<string, unknown>, name: string, node: Node): TextSpan {
  warnOfUnknownOptions('A span of text', span, ['text', 'fill', 'font']);
  const { text, fill = null, font = null } = span;
  checkType(`${name}.text`, text, 'string');
  if (isGradient(fill)) {
    features.requireProp(propOf('fill'), fill);
    accept(node, propOf('fill'), fill);
  } else if (fill !== null && !isColor(fill))
    invalid(`${name}.fill`, 'a CSS colour or 0xRRGGBB or a CSS gradient', fill);
  if (font !== null) checkFont(`${name}.font`, font);
  return {
    text: text as string,
    ...(fill !== null && { fill: fill as Color }),
    ...(font !== null && { font }),
  };
}

function acceptImage(span: Record<string, unknown>, name: string): KeptImage {
  warnOfUnknownOptions('A span with an image', span, ['image', 'width', 'height']);
  const { image, width = null, height = null } = span;
  if (!isFrame(image)) invalid(`${name}.image`, 'a frame, as loadImage gives', image);
  if (width !== null) checkNumber(`${name}.width`, width, 0);
  if (height !== null) checkNumber(`${name}.height`, height, 0);
  return { image: frameOf(image), ...(width !== null && { width }), ...(height !== null && { height }) };
}

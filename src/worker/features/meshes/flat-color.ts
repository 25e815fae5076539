import { type Color, isGradient, packColor } from '../../../shared/color.js';
import { features } from '../../registry/registry.js';
import { multiplyColors, WHITE } from '../../render/looks/tint.js';
import type { Node } from '../../scene/node.js';

/** The packed colour of triangles that have no image: the sprite's fill or else its stroke, tinted. */
export function flatColor({ extras }: Node, tint: Color): number {
  const paint = extras.fill ?? extras.stroke ?? WHITE;
  return multiplyColors(
    isGradient(paint) ? (features.gradients?.average(paint) ?? WHITE) : packColor(paint),
    packColor(tint),
  );
}

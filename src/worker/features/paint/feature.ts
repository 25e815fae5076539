import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { OVERRIDES } from '../../scene/script.js';
import { PaintLook } from './paint.js';

/** The `paint` hook of users' classes. */
export const paintFeature: Feature = {
  looks: [
    {
      precedence: Precedence.Paint,
      suits: ({ sprite }) => sprite?.[OVERRIDES]('paint') ?? false,
      Look: PaintLook,
    },
  ],
};

import type { Rectangle } from '../viewport.js';
import type { Action, FitOptions, SpriteReference } from './types.js';

/** For the camera: pans and zooms until the sprites, or a rectangle of the world, fill the view. */
export function fit(
  subject: SpriteReference | readonly SpriteReference[] | Rectangle,
  ms = 0,
  options?: FitOptions,
): Action {
  const isSprite = Object(subject) === subject && ('destroyed' in subject || '$sprite' in subject);
  return { ...options, type: 'fit', subject: isSprite ? [subject] : (subject as Rectangle), ms };
}

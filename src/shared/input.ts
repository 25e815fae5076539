import type { SpriteEvent } from './events.js';

/** The events that the engine raises, by name. */
export interface EventMap<Target> {
  destroy: SpriteEvent<Target>;
}

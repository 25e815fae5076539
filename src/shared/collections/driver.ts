import type { SpriteThreadError } from '../errors.js';
import type { Changes } from './changes.js';

/** How a thread reaches the sprites of one collection. */
export interface RowDriver<Sprite> {
  /** The parent of the rows' sprites. */
  readonly group: Sprite;
  /** Puts the sprite, or else a new one with no props, after the parent's other children. */
  add(parent: Sprite, sprite?: Sprite): Sprite;
  /** What these changes call the sprite. */
  idOf(sprite: Sprite, changes: Changes): number;
  /** Gives whether any of the sprites turned out to be destroyed. */
  change(changes: Changes): Promise<boolean>;
  /** Resolves when each of the sprites has left the stage, or returned. */
  exit(sprites: Sprite[]): Promise<void>;
  destroy(sprite: Sprite): void;
  /** An event from a row has that row's `sprite`. */
  on(type: string, listener: (event: { sprite?: Sprite }) => void): () => void;
  raise(error: SpriteThreadError): void;
}

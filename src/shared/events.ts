/** What every listener gets. `Target` is the sprite type of the listener's thread. */
export interface SpriteEvent<Target, Data = unknown> {
  readonly type: string;
  /** The sprite that was hit or that emitted the event; null for the stage itself. */
  readonly target: Target | null;
  /** What was passed to `emit`. */
  readonly data: Data;
  /** Keeps the event from the listeners of ancestors on this thread. */
  stopPropagation(): void;
}

export interface Point {
  x: number;
  y: number;
}

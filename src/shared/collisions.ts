/** An index says which item of a batch it was, and is undefined for any other sprite. */
export type CollisionListener<Sprite> = (
  a: Sprite,
  b: Sprite,
  indexA: number | undefined,
  indexB: number | undefined,
) => void;

/** A sprite, or one item of a batch as `pick` gives it. */
export type SpriteOrItem<Sprite> = Sprite | { readonly target: Sprite; readonly index?: number | undefined };

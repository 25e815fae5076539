/** The first word of those pairs of a change that are not a prop's index and its value. */
export const enum Mark {
  /** The pairs that follow are for the sprite with this id, which is a row's. */
  Row = -1,
  /** As `Row`, for a child of a row. */
  Child = -2,
  /** The prop with this index goes back to its default. */
  Reset = -3,
}

export const startsSprite = (code: number): boolean => code === Mark.Row || code === Mark.Child;

/** Keeps a sprite, with its descendants, upright and of one size on the stage, whatever the camera and its ancestors do. */
export interface Billboard {
  /** From the sprite's place in the world, in units of the stage. */
  readonly offsetX?: number;
  readonly offsetY?: number;
  /** It shows only while the camera's zoom is in this range, the ends included. */
  readonly minZoom?: number;
  readonly maxZoom?: number;
  /** It is hidden where one with a higher priority overlaps it. Without a priority, it neither hides nor is hidden. */
  readonly priority?: number;
}

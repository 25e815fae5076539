/** Each is far above real use. A single image is bounded by `Limit.Side` and `Limit.Pixels`. */
export const enum AssetLimit {
  FileBytes = 268_435_456,
  AtlasBytes = 33_554_432,
  /** In one atlas, grid or animated image. */
  Frames = 100_000,
  /** In all the animations of an atlas together, with ping-pongs written out. */
  AnimationSteps = 1_000_000,
  Pages = 256,
  /** In all the pages of an atlas, or all the frames of an animated image. */
  Pixels = 250_000_000,
  /** An SVG is not rasterised larger than this to look sharper. */
  VectorSide = 4096,
}

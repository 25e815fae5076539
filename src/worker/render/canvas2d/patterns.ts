const patterns = new WeakMap<object, CanvasPattern>();

/** For an image that never changes. */
export function patternOf(
  context: OffscreenCanvasRenderingContext2D,
  image: ImageBitmap | OffscreenCanvas,
): CanvasPattern {
  if (!patterns.has(image)) patterns.set(image, context.createPattern(image, 'repeat') as CanvasPattern);
  return patterns.get(image) as CanvasPattern;
}

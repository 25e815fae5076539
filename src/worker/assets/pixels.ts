/** New pixels, each a copy of the one in the column and row that `from` gives for its own. */
function gather(
  image: ImageData,
  width: number,
  height: number,
  from: (at: number, size: number, down?: boolean) => number,
): ImageData {
  const result = new ImageData(width, height);
  const source = new Int32Array(image.data.buffer);
  const target = new Int32Array(result.data.buffer);
  const columns = new Int32Array(width).map((_, x) => from(x, image.width));
  for (let y = 0, at = 0; y < height; y++) {
    const row = from(y, image.height, true) * image.width;
    for (let x = 0; x < width; x++) target[at++] = source[row + columns[x]];
  }
  return result;
}

/** The image itself, if the rectangle is all of it. */
export function cropped(image: ImageData, x: number, y: number, width: number, height: number): ImageData {
  if (width === image.width && height === image.height) return image;
  return gather(image, width, height, (at, _, down) => at + (down ? y : x));
}

/** With its edges repeated in a border one texel wide, because browsers filter past a source rectangle. */
export function bordered(image: ImageData): ImageData {
  return gather(image, image.width + 2, image.height + 2, (at, size) => Math.max(0, Math.min(at, size) - 1));
}

export function repeated(image: ImageData, columns: number, rows: number): ImageData {
  return gather(image, image.width * columns, image.height * rows, (at, size) => at % size);
}

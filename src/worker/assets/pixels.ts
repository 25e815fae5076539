import { type Painting, painted } from './scratch-canvas.js';

/** New pixels, each a copy of the one in the column and the row that are given for its own. */
function gather(
  image: ImageData,
  width: number,
  height: number,
  columnFor: (x: number) => number,
  rowFor: (y: number) => number,
): ImageData {
  const result = new ImageData(width, height);
  const source = new Int32Array(image.data.buffer);
  const target = new Int32Array(result.data.buffer);
  const columns = new Int32Array(width).map((_, x) => columnFor(x));
  for (let y = 0, at = 0; y < height; y++) {
    const row = rowFor(y) * image.width;
    for (let x = 0; x < width; x++) target[at++] = source[row + columns[x]];
  }
  return result;
}

/** Inside a border one texel wide, which repeats the edge beside it or, where it wraps, the opposite one. */
export function bordered(image: Painting, wrapsX = false, wrapsY = false): Painting {
  const { width, height } = image;
  const source = (size: number, wraps: boolean) => (at: number) =>
    wraps ? (at + size - 1) % size : Math.max(0, Math.min(at, size) - 1);
  const columnFor = source(width, wrapsX);
  const rowFor = source(height, wrapsY);
  if (image instanceof ImageData) return gather(image, width + 2, height + 2, columnFor, rowFor);
  const spans = (size: number): number[][] => [
    [0, 1],
    [1, size],
    [size + 1, 1],
  ];
  return painted(width + 2, height + 2, (context) => {
    for (const [x, columns] of spans(width)) {
      for (const [y, rows] of spans(height))
        context.drawImage(image, columnFor(x), rowFor(y), columns, rows, x, y, columns, rows);
    }
  });
}

export function repeated(image: Painting, columns: number, rows: number): Painting {
  const width = image.width * columns;
  const height = image.height * rows;
  if (image instanceof ImageData)
    return gather(
      image,
      width,
      height,
      (x) => x % image.width,
      (y) => y % image.height,
    );
  return painted(width, height, (context) => {
    context.fillStyle = context.createPattern(image, 'repeat') as CanvasPattern;
    context.fillRect(0, 0, width, height);
  });
}

import { type Painting, painted } from './scratch-canvas.js';

/** New pixels, each a copy of the one in the column and row that `from` gives for its own. */
function gather(
  image: ImageData,
  width: number,
  height: number,
  from: (at: number, size: number) => number,
): ImageData {
  const result = new ImageData(width, height);
  const source = new Int32Array(image.data.buffer);
  const target = new Int32Array(result.data.buffer);
  const columns = new Int32Array(width).map((_, x) => from(x, image.width));
  for (let y = 0, at = 0; y < height; y++) {
    const row = from(y, image.height) * image.width;
    for (let x = 0; x < width; x++) target[at++] = source[row + columns[x]];
  }
  return result;
}

/** With its edges repeated in a border one texel wide, because browsers filter past a source rectangle. */
export function bordered(image: Painting): Painting {
  const { width, height } = image;
  if (image instanceof ImageData)
    return gather(image, width + 2, height + 2, (at, size) => Math.max(0, Math.min(at, size) - 1));
  const spans = (size: number): number[][] => [
    [0, 0, 1],
    [0, 1, size],
    [size - 1, size + 1, 1],
  ];
  return painted(width + 2, height + 2, (context) => {
    for (const [fromX, toX, columns] of spans(width)) {
      for (const [fromY, toY, rows] of spans(height))
        context.drawImage(image, fromX, fromY, columns, rows, toX, toY, columns, rows);
    }
  });
}

export function repeated(image: Painting, columns: number, rows: number): Painting {
  const width = image.width * columns;
  const height = image.height * rows;
  if (image instanceof ImageData) return gather(image, width, height, (at, size) => at % size);
  return painted(width, height, (context) => {
    context.fillStyle = context.createPattern(image, 'repeat') as CanvasPattern;
    context.fillRect(0, 0, width, height);
  });
}

import { pageThread } from './page-thread.js';

type Context = OffscreenCanvasRenderingContext2D;
type Reader = (context: Context, width: number, height: number) => ImageData;

export const byImageData: Reader = (context, width, height) => context.getImageData(0, 0, width, height);

/** Gecko has copied the pixels by the time `copyTo` returns its promise. No standard says so, hence the trial. */
const byVideoFrame: Reader = ({ canvas }, width, height) => {
  const image = new ImageData(width, height);
  const { data } = image;
  const frame = new VideoFrame(canvas, { timestamp: 0 });
  frame.copyTo(data, { rect: { x: 0, y: 0, width, height }, format: 'RGBA' }).catch(() => {});
  frame.close();
  divideByAlpha(data);
  return image;
};

export const readBack = {
  /** The top-left corner of a canvas, not premultiplied. */
  read: byImageData,
  /** Privacy settings can make a browser answer with noise. Then nothing that is drawn may depend on `read`. */
  falsified: false,
};

export function divideByAlpha(data: Uint8ClampedArray): void {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 0 || data[at + 3] === 255) continue;
    const gain = 255 / data[at + 3];
    data[at] *= gain;
    data[at + 1] *= gain;
    data[at + 2] *= gain;
  }
}

/** Finds a way of reading that gives back what was drawn, and if it can, one that does not wait for the page. */
export function chooseReadBack(context: Context): void {
  const colors = [200, 100, 0, 128, 30, 60, 250, 255];
  context.putImageData(new ImageData(Uint8ClampedArray.from(colors), 2), 0, 0);
  const isTrue = (read: Reader): boolean => {
    try {
      // Milder settings only flip the lowest bits, which no one sees.
      return read(context, 2, 1).data.every((level, at) => Math.abs(level - colors[at]) < 8);
    } catch {
      return false;
    }
  };
  if (pageThread.holdsImageData && isTrue(byVideoFrame)) readBack.read = byVideoFrame;
  else readBack.falsified = !isTrue(byImageData);
}

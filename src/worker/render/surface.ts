import { pixelsPainted } from '../assets/scratch-canvas.js';

/** Setting a canvas's size reallocates it even if the size is the same. */
export function fitCanvas(
  canvas: OffscreenCanvas,
  { width, height }: { width: number; height: number },
): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Reads from a copy, because browsers take a canvas that is read off the GPU. */
export function readPixels(canvas: OffscreenCanvas): ImageData {
  const { width, height } = canvas;
  return pixelsPainted(width, height, (context) => context.drawImage(canvas, 0, 0));
}

import { pixelsPainted } from '../assets/scratch-canvas.js';

/** A 2D context on a new canvas. One that is `readable` stays in main memory. */
export function createSurface(
  width: number,
  height: number,
  readable = false,
): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext('2d', { willReadFrequently: readable }) as OffscreenCanvasRenderingContext2D;
}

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

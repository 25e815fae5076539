import { fail } from '../../shared/errors.js';
import { checkPixels } from '../../shared/limits.js';

/** Draws an SVG at `scale` times its own size. As an image it runs no script and fetches nothing. */
export async function rasterizeSvg(svg: string, scale: number, file: string): Promise<ImageBitmap> {
  const image = new Image();
  const decode = (url: string) => {
    image.src = url;
    return image.decode();
  };
  const blobUrl = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  try {
    // A page's policy may allow only one of the two. A data: URL taints no canvas, so it goes first.
    await decode(`data:image/svg+xml,${encodeURIComponent(svg)}`).catch(() => decode(blobUrl));
    const width = (image.width || 300) * scale;
    const height = (image.height || 150) * scale;
    checkPixels(file, width, height);
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d', { willReadFrequently: true })?.drawImage(image, 0, 0, width, height);
    return canvas.transferToImageBitmap();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    fail('bad-image', `${file} is cut off or not valid SVG, or the page's img-src lacks data:.`, error);
  } finally {
    URL.revokeObjectURL(blobUrl);
  }
}

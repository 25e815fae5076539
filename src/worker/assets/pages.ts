import { readBack } from './read-back.js';
import {
  blankContext,
  copyPixels,
  drawPart,
  keepsBitmaps,
  type Painting,
  pixelsPainted,
} from './scratch-canvas.js';
import { type Bitmap, Region, type ReleaseWatcher, releaseWatchers, Texture } from './texture.js';

/** A row of images of about one height. */
interface Shelf {
  readonly page: Page;
  readonly y: number;
  readonly height: number;
  used: number;
}

interface Page {
  readonly target: OffscreenCanvasRenderingContext2D | ImageData;
  readonly texture: Texture;
  used: number;
}

/**
 * Square textures that small images share, so that one call can draw them. Space is never reused, as renderers
 * count on a page only gaining regions. A page goes with its last one.
 */
export class Pages implements ReleaseWatcher {
  readonly #side: number;
  #shelves: Shelf[] = [];

  constructor(side: number) {
    this.#side = side;
  }

  /** Takes the image over. One that would crowd a page gets a texture of its own. */
  store(image: Painting): Region {
    const { width, height } = image;
    if (Math.max(width, height) > this.#side / 3) return new Region(new Texture(image));
    const fits = (shelf: Shelf): boolean =>
      shelf.used + width <= this.#side && height <= shelf.height && shelf.height < height * 1.5 + 8;
    const shelf = this.#shelves.find(fits) ?? this.#addShelf(height);
    const { page, used: x, y } = shelf;
    const { target, texture } = page;
    if (target instanceof ImageData) copyPixels(readPart(image, 0, 0, width, height), target, x, y);
    else if (image instanceof ImageData) target.putImageData(image, x, y);
    else target.drawImage(image, x, y);
    (image as ImageBitmap).close?.();
    shelf.used += width + 1;
    texture.version++;
    return new Region(texture, x, y, width, height);
  }

  textureReleased(texture: Texture): void {
    if (!texture.repaints) this.#shelves = this.#shelves.filter(({ page }) => page.texture !== texture);
  }

  #addShelf(height: number): Shelf {
    const page = this.#shelves.find(({ page }) => page.used + height <= this.#side)?.page ?? this.#addPage();
    const shelf = { page, y: page.used, height, used: 0 };
    page.used += height + 1;
    this.#shelves.push(shelf);
    return shelf;
  }

  #addPage(): Page {
    releaseWatchers.add(this);
    const target = keepsBitmaps()
      ? blankContext(this.#side, this.#side)
      : new ImageData(this.#side, this.#side);
    return { target, texture: new Texture(target instanceof ImageData ? target : target.canvas), used: 0 };
  }
}

export const imagePages = new Pages(1024);

/** A region's pixels, not premultiplied, in `source` if that stands for its texture. Do not write to them. */
export function readRegion(
  { texture, x, y, width, height }: Region,
  source = texture.source as Bitmap,
): ImageData {
  const pixels = readPart(source, x, y, width, height);
  // Opaque is a better guess than noise.
  if (readBack.falsified) pixels.data.fill(255);
  return pixels;
}

function readPart(image: Bitmap, x: number, y: number, width: number, height: number): ImageData {
  if (!(image instanceof ImageData))
    return pixelsPainted(width, height, (context) => drawPart(context, image, x, y, width, height));
  const isWhole = width === image.width && height === image.height;
  return isWhole ? image : copyPixels(image, new ImageData(width, height), -x, -y);
}

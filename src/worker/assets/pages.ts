import { Region, releaseWatchers, Texture } from './texture.js';

const PAGE_SIDE = 1024;
/** A larger image would crowd a page, and gets a texture of its own. */
const SHARED_SIDE = 340;

/** A row of images of about one height. */
interface Shelf {
  readonly page: Page;
  readonly y: number;
  readonly height: number;
  used: number;
}

interface Page {
  readonly context: OffscreenCanvasRenderingContext2D;
  readonly texture: Texture;
  used: number;
}

let shelves: Shelf[] = [];

// Space is never reused, as renderers count on a page only gaining regions. A page goes with its last one.
const pageWatcher = {
  textureReleased(texture: Texture): void {
    shelves = shelves.filter((shelf) => shelf.page.texture !== texture);
  },
};

/** A context whose pixels stay in main memory, where reading is cheap and no lost GPU can take them. */
export function blankContext(width: number, height: number, options?: object) {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext('2d', {
    willReadFrequently: true,
    ...options,
  }) as OffscreenCanvasRenderingContext2D;
}

/** Takes the image over. Small ones share pages, so that they can be drawn in one batch. */
export function store(image: ImageBitmap | ImageData): Region {
  const { width, height } = image;
  const isData = 'data' in image;
  if (Math.max(width, height) > SHARED_SIDE) {
    if (!isData) return new Region(new Texture(image));
    const context = blankContext(width, height);
    context.putImageData(image, 0, 0);
    return new Region(new Texture(context.canvas.transferToImageBitmap()));
  }
  const shelf =
    shelves.find(
      (shelf) => shelf.used + width <= PAGE_SIDE && height <= shelf.height && shelf.height < height * 1.5 + 8,
    ) ?? addShelf(height);
  const { page, used: x, y } = shelf;
  if (isData) page.context.putImageData(image, x, y);
  else {
    page.context.drawImage(image, x, y);
    image.close();
  }
  shelf.used += width + 1;
  page.texture.version++;
  return new Region(page.texture, x, y, width, height);
}

function addShelf(height: number): Shelf {
  const page = shelves.find(({ page }) => page.used + height <= PAGE_SIDE)?.page ?? addPage();
  const shelf = { page, y: page.used, height, used: 0 };
  page.used += height + 1;
  shelves.push(shelf);
  return shelf;
}

function addPage(): Page {
  releaseWatchers.add(pageWatcher);
  const context = blankContext(PAGE_SIDE, PAGE_SIDE);
  return { context, texture: new Texture(context.canvas), used: 0 };
}

/** A copy of a region's pixels, not premultiplied. */
export function readRegion({ texture: { source }, x, y, width, height }: Region): ImageData {
  if (source instanceof OffscreenCanvas) {
    return (source.getContext('2d') as OffscreenCanvasRenderingContext2D).getImageData(x, y, width, height);
  }
  const context = blankContext(width, height);
  context.drawImage(source as ImageBitmap, -x, -y);
  return context.getImageData(0, 0, width, height);
}

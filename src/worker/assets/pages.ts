import { cropped } from './pixels.js';
import { blankContext, painted } from './scratch-canvas.js';
import { type Bitmap, Region, releaseWatchers, Texture } from './texture.js';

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

/** Takes the image over. Small ones share pages, so that they can be drawn in one call. */
export function store(image: ImageBitmap | ImageData): Region {
  const { width, height } = image;
  const isData = 'data' in image;
  if (Math.max(width, height) > SHARED_SIDE) {
    // Its shrunk copies will be made during a draw, which is no time to wait for a new page.
    if (shelves.length === 0) addShelf(1);
    return new Region(new Texture(image));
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

/** A region's pixels, not premultiplied, in `source` if that stands for its texture. Do not write to them. */
export function readRegion(
  { texture, x, y, width, height }: Region,
  source = texture.source as Bitmap,
): ImageData {
  if (source instanceof ImageData) return cropped(source, x, y, width, height);
  // Drawing from a page would make its next change copy all of it.
  if (source === texture.source && source instanceof OffscreenCanvas) {
    return (source.getContext('2d') as OffscreenCanvasRenderingContext2D).getImageData(x, y, width, height);
  }
  return painted(width, height, (context) =>
    context.drawImage(source, x, y, width, height, 0, 0, width, height),
  );
}

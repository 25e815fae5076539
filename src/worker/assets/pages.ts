import { Gaps } from './gaps.js';
import { readBack } from './read-back.js';
import {
  blankContext,
  copyPixels,
  drawPart,
  keepsBitmaps,
  type Painting,
  pixelsPainted,
} from './scratch-canvas.js';
import {
  type Bitmap,
  Region,
  type ReleaseWatcher,
  releaseWatchers,
  type Texels,
  Texture,
} from './texture.js';

/** Texels left free after each image, across and down. */
const GUTTER = 1;

/** A row of images of about one height. */
interface Shelf {
  readonly page: Page;
  readonly y: number;
  readonly height: number;
  readonly columns: Gaps;
}

interface Page {
  readonly target: OffscreenCanvasRenderingContext2D | ImageData;
  readonly texture: Texture;
  readonly rows: Gaps;
}

/**
 * Square textures that small images share, so that one call can draw them. A released image leaves its place to
 * later ones, an empty shelf its rows, and a page goes with its last region.
 */
export class Pages implements ReleaseWatcher {
  readonly #side: number;
  /** Those with room to speak of, so that a search does not grow with what is stored. */
  readonly #shelves = new Set<Shelf>();
  readonly #pages = new Map<Texture, Page>();
  readonly #shelfOf = new Map<Region, Shelf>();

  constructor(side: number) {
    this.#side = side;
  }

  /** Takes the image over. One that would crowd a page gets a texture of its own. */
  store(image: Painting): Region {
    const { width, height } = image;
    if (Math.max(width, height) > this.#side / 3) return new Region(new Texture(image));
    const shelf = this.#shelfFor(width, height);
    const x = shelf.columns.take(width + GUTTER);
    if (!shelf.columns.fits(width + GUTTER)) this.#shelves.delete(shelf);
    const { page, y } = shelf;
    const { target, texture } = page;
    if (target instanceof ImageData) copyPixels(readPart(image, 0, 0, width, height), target, x, y);
    else if (image instanceof ImageData) target.putImageData(image, x, y);
    else {
      target.clearRect(x, y, width, height);
      target.drawImage(image, x, y);
    }
    (image as ImageBitmap).close?.();
    texture.version++;
    const region = new Region(texture, x, y, width, height);
    this.#shelfOf.set(region, shelf);
    return region;
  }

  regionReleased(region: Region): void {
    const shelf = this.#shelfOf.get(region);
    if (!shelf) return;
    this.#shelfOf.delete(region);
    shelf.columns.giveBack(region.x, region.width + GUTTER);
    this.#shelves.add(shelf);
    if (!shelf.columns.allFree) return;
    this.#shelves.delete(shelf);
    shelf.page.rows.giveBack(shelf.y, shelf.height + GUTTER);
  }

  textureReleased(texture: Texture): void {
    this.#pages.delete(texture);
  }

  #shelfFor(width: number, height: number): Shelf {
    for (const shelf of this.#shelves) {
      const suits = height <= shelf.height && shelf.height < height * 1.5 + 8;
      if (suits && shelf.columns.fits(width + GUTTER)) return shelf;
    }
    const page = [...this.#pages.values()].find(({ rows }) => rows.fits(height + GUTTER)) ?? this.#addPage();
    const shelf = {
      page,
      y: page.rows.take(height + GUTTER),
      height,
      columns: new Gaps(this.#side + GUTTER),
    };
    this.#shelves.add(shelf);
    return shelf;
  }

  #addPage(): Page {
    releaseWatchers.add(this);
    const side = this.#side;
    const target = keepsBitmaps() ? blankContext(side, side) : new ImageData(side, side);
    const texture = new Texture(target instanceof ImageData ? target : target.canvas);
    const page = { target, texture, rows: new Gaps(side + GUTTER) };
    this.#pages.set(texture, page);
    return page;
  }
}

export const imagePages = new Pages(1024);

/** A region's pixels, not premultiplied, in `source` if that stands for its texture. Do not write to them. */
export function readRegion(
  { texture, x, y, width, height }: Texels,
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

import { AssetLimit } from '../../../shared/asset-limits.js';
import type { AssetHost } from '../../assets/asset-host.js';
import { Frame } from '../../assets/frame.js';
import { imagePages } from '../../assets/pages.js';
import type { Region } from '../../assets/texture.js';

/** An SVG, rasterised again at each power of two that it is shown at. Only a page can decode one. */
export class VectorFrame extends Frame {
  override scalable = true;
  readonly #svg: string;
  readonly #host: AssetHost;
  readonly #mostDoublings: number;
  /** By doublings. Null while the page is at work on one, or if it has failed. */
  readonly #larger: (Frame | null | undefined)[] = [];

  constructor(name: string, width: number, height: number, svg: string, host: AssetHost) {
    super(name, width, height);
    this.#svg = svg;
    this.#host = host;
    this.#mostDoublings = Math.floor(Math.log2(AssetLimit.VectorSide / Math.max(width, height)));
  }

  override level(across: number, down: number): Region | null {
    const wanted = this.unloaded ? 0 : Math.min(Math.max(-across, -down), this.#mostDoublings);
    if (wanted > 0 && this.#larger[wanted] === undefined) this.#host.holdFlush(this.#enlarge(wanted));
    // Until that arrives, a larger one does as well, and failing that the largest is the best.
    let best = 0;
    for (let doublings = 1; doublings < this.#larger.length && best < wanted; doublings++) {
      if (this.#larger[doublings]) best = doublings;
    }
    const larger = this.#larger[best];
    return larger ? larger.level(across + best, down + best) : super.level(across, down);
  }

  override get storedPixels(): number {
    return this.#larger.reduce((sum, frame) => sum + (frame?.storedPixels ?? 0), super.storedPixels);
  }

  override unload(): void {
    super.unload();
    for (const frame of this.#larger) frame?.unload();
  }

  async #enlarge(doublings: number): Promise<void> {
    this.#larger[doublings] = null;
    // The page has decoded this markup before. If it now cannot, a softer image is better than none.
    const bitmap = await this.#host
      .askPage('rasterizeSvg', this.#svg, 2 ** doublings, this.name)
      .catch(() => null);
    if (!bitmap || this.unloaded) return;
    const frame = new Frame(this.name, this.width, this.height);
    frame.region = imagePages.store(bitmap);
    this.#larger[doublings] = frame;
    this.#host.imagesChanged();
  }
}

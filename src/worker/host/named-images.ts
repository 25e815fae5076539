import type { Frame } from '../assets/frame.js';
import { LoadScope } from '../assets/load-scope.js';
import { Requests } from '../assets/requests.js';
import { absoluteUrl, resolve } from '../assets/urls.js';
import { features } from '../registry/registry.js';
import type { Node } from '../scene/node.js';
import { wantedUrlOf, writeImage } from '../scene/props.js';
import type { Client } from './client.js';
import type { Session } from './session.js';

/** What is kept although no sprite shows it or waits for it, since another may soon. The oldest goes first. */
const enum Spare {
  /** 32 MB. */
  Pixels = 1 << 23,
  /** A browser opens six connections to a server, and stalled downloads must not take them all. */
  Downloads = 4,
}
/** What an image is reckoned to cost beside its pixels. */
const OVERHEAD = 1024;

class NamedImage {
  /** Null until it has arrived. */
  frame: Frame | null = null;
  shownBy = 0;
  readonly waiting = new Set<Node>();
  /** Of those that wait, the ones on the stage. */
  readonly neededBy = new Set<Node>();
  /** Called once it is needed by none. */
  readonly flushes: (() => void)[] = [];

  constructor(
    readonly url: string,
    readonly scope: LoadScope,
  ) {}
}

/** The images that one stage's sprites name by URL. Nobody unloads those, so they go when they have fallen out of use. */
export class NamedImages {
  readonly #session: Session;
  readonly #byUrl = new Map<string, NamedImage>();
  readonly #shown = new WeakMap<Node, NamedImage | undefined>();
  readonly #awaited = new WeakMap<Node, NamedImage | undefined>();
  /** The client whose command named the image that a node waits for, unless the scene itself did. */
  readonly #namers = new WeakMap<Node, Client | undefined>();
  readonly #needed = new Set<NamedImage>();
  readonly #spareDownloads = new Set<NamedImage>();
  /** With the cost of each. */
  readonly #spareImages = new Map<NamedImage, number>();
  #sparePixels = 0;
  #trimming = false;
  #closed = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Notes what the node now shows and waits for, and gives it that if it is at hand. */
  track(node: Node): void {
    if (this.#closed) return;
    const url = wantedUrlOf(node);
    const frame = node.scene && !node.destroyed ? node.frame : null;
    const shown = frame?.url ? this.#byUrl.get(frame.url) : undefined;
    const awaited = url === undefined ? undefined : this.#open(url);
    if (awaited?.frame) writeImage(node, awaited.frame);
    // Its image was let go while it did not show it.
    else if (!awaited && frame?.url && !frame.taken && shown?.frame !== frame) writeImage(node, frame.url);
    else {
      this.#noteShown(node, shown);
      this.#noteAwaited(node, awaited);
    }
  }

  /**
   * For each image that a sprite on the stage waits for now, a promise that resolves when none does. Those that only
   * other clients have named are left out.
   */
  arrivals(client: Client): Promise<void>[] {
    const concerns = (node: Node): boolean => (this.#namers.get(node) ?? client) === client;
    return [...this.#needed]
      .filter(({ neededBy }) => [...neededBy].some(concerns))
      .map(({ flushes }) => new Promise((done) => flushes.push(done)));
  }

  /** The program has unloaded the frame, so no sprite is to fetch it again. */
  forget(frame: Frame): void {
    const image = this.#byUrl.get(frame.url as string);
    if (image?.frame) this.#drop(image);
    if (frame.unloaded) frame.url = null;
  }

  release(): void {
    this.#closed = true;
    for (const image of this.#byUrl.values()) this.#drop(image);
  }

  #noteShown(node: Node, image: NamedImage | undefined): void {
    const old = this.#shown.get(node);
    if (image === old) return;
    this.#shown.set(node, image);
    if (image && image.shownBy++ === 0) this.#review(image);
    if (old && --old.shownBy === 0) this.#review(old);
  }

  #noteAwaited(node: Node, image: NamedImage | undefined): void {
    const old = this.#awaited.get(node);
    if (image !== old) {
      this.#awaited.set(node, image);
      this.#namers.set(node, image && this.#session.sender);
    }
    old?.waiting.delete(node);
    old?.neededBy.delete(node);
    image?.waiting.add(node);
    if (node.scene) image?.neededBy.add(node);
    if (old) this.#review(old);
    if (image) this.#review(image);
  }

  #open(source: string): NamedImage {
    const { assets, baseUrl, referrer } = this.#session;
    // The load raises the error for a malformed URL, once for all the sprites that name it.
    const url = this.#byUrl.has(source) ? source : (absoluteUrl(source, baseUrl) ?? source);
    let image = this.#byUrl.get(url);
    if (!image) {
      image = new NamedImage(url, new LoadScope(assets, new Requests(referrer)));
      this.#byUrl.set(url, image);
      this.#fetch(image);
    }
    return image;
  }

  async #fetch(image: NamedImage): Promise<void> {
    const { url, scope } = image;
    const base = this.#session.baseUrl;
    try {
      await features.load('images');
      const frame = (await features.formats.image?.(scope, resolve(url, base), { base })) as Frame;
      frame.url = url;
      image.frame = frame;
    } catch (error) {
      if (this.#holds(image)) this.#session.scene.raise(error, url);
      this.#drop(image);
    }
    for (const node of [...image.waiting]) {
      // After a failure a sprite keeps its old image, unless that is the one which could not be fetched again.
      writeImage(node, image.frame ?? (node.frame?.url === url ? null : node.frame));
    }
    this.#review(image);
  }

  #holds(image: NamedImage): boolean {
    return this.#byUrl.get(image.url) === image;
  }

  #drop(image: NamedImage): void {
    if (this.#holds(image)) this.#byUrl.delete(image.url);
    image.neededBy.clear();
    this.#review(image);
    image.scope.release();
  }

  /** Files the image as needed, as spare or as neither. */
  #review(image: NamedImage): void {
    const { frame, url } = image;
    if (image.neededBy.size > 0) this.#needed.add(image);
    else if (this.#needed.delete(image)) for (const done of image.flushes.splice(0)) done();
    this.#spareDownloads.delete(image);
    this.#sparePixels -= this.#spareImages.get(image) ?? 0;
    this.#spareImages.delete(image);
    if (image.shownBy + image.waiting.size > 0 || frame?.taken || !this.#holds(image)) return;
    if (frame) {
      const cost = frame.storedPixels + url.length + OVERHEAD;
      this.#spareImages.set(image, cost);
      this.#sparePixels += cost;
    } else this.#spareDownloads.add(image);
    const isOver = this.#sparePixels > Spare.Pixels || this.#spareDownloads.size > Spare.Downloads;
    if (!isOver || this.#trimming) return;
    this.#trimming = true;
    // Not at once: a scene that is torn down and built again in one go takes most of them back.
    queueMicrotask(() => this.#trim());
  }

  #trim(): void {
    for (const image of this.#spareDownloads) {
      if (this.#spareDownloads.size > Spare.Downloads) this.#drop(image);
    }
    for (const image of this.#spareImages.keys()) {
      if (this.#sparePixels <= Spare.Pixels) break;
      if (image.frame?.taken) this.#review(image);
      else this.#drop(image);
    }
    this.#trimming = false;
  }
}

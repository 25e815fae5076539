// Equal filters on equal frames are worked out once, however many sprites show them.
import { Region, RenderTarget, regions, Texture } from '../../assets/texture.js';
import { DrawList, EntryKind, Item, type Layer } from '../../render/draw-list.js';
import { Raster } from '../../render/looks/raster.js';
import { Bounds, EVERYWHERE } from '../../scene/bounds.js';
import type { Filter } from './css/filter.js';
import { FilterResult } from './result.js';

/** So many results of a filter stay while no sprite shows them, for the frames of an animation to come round again. */
const MOST_IDLE = 64;

/** A filter on one quad that fills a layer. */
export class FrameResult extends FilterResult {
  users = 0;
  readonly #inputRaster = new Raster();
  #source: Region | undefined;
  #sourceVersion = 0;

  constructor(
    readonly key: string,
    width: number,
    height: number,
  ) {
    const list = Object.assign(new DrawList(), { width, height, count: 1 });
    const texture = new Texture(Object.assign(new RenderTarget(), { width, height }), true);
    const bounds = new Bounds().copy({ left: 0, top: 0, right: width, bottom: height });
    super({ kind: EntryKind.Layer, region: 0, bounds, list, texture } satisfies Layer);
  }

  /** False once it has been evicted, or a video has moved on. */
  get isCurrent(): boolean {
    const texture = this.#source?.texture;
    const isRepainted = texture?.repaints && texture.version !== this.#sourceVersion;
    return this.raster.live && this.#inputRaster.live && !isRepainted;
  }

  /** Brings it up to date with the quad in the first slot of `quad`. */
  show(filter: Filter, quad: DrawList, scaleX: number, scaleY: number): void {
    const [input] = this.inputs;
    const source = regions[quad.words[Item.Region]];
    const isNew = source !== this.#source || !this.isCurrent;
    if (isNew) {
      this.#source = source;
      this.#sourceVersion = source?.texture.version ?? 0;
      if (!this.#inputRaster.live) {
        const region = new Region(input.texture);
        this.#inputRaster.add(region);
        input.region = region.id;
      }
      input.list.words.set(quad.words.subarray(0, Item.Words));
      input.list.words[Item.Stamp] = ++input.texture.version;
      input.list.touch(0, 1);
    }
    if (isNew || this.plan.filter.canonical !== filter.canonical)
      this.update(filter, scaleX, scaleY, input.bounds, EVERYWHERE);
  }

  release(): void {
    this.raster.release();
    this.#inputRaster.release();
  }
}

/** The results of one filter. They go with the last sprite that has it. */
interface Family {
  readonly filter: string;
  readonly results: Map<string, FrameResult>;
  /** Oldest first. */
  readonly idle: Set<FrameResult>;
  users: number;
}

const families = new Map<string, Family>();

/** One sprite's hold on a result. */
export class ResultHold {
  #family: Family | undefined;
  #held: FrameResult | undefined;

  /** Whether taking this would make no new result. */
  has(filter: Filter, key: string): boolean {
    return families.get(filter.canonical)?.results.has(key) ?? false;
  }

  /** `key` tells apart all that the result depends on, other than the filter. */
  take({ canonical }: Filter, key: string, width: number, height: number): FrameResult {
    const family: Family = families.get(canonical) ?? {
      filter: canonical,
      results: new Map(),
      idle: new Set(),
      users: 0,
    };
    families.set(canonical, family);
    const result = family.results.get(key) ?? this.#takeOver(key) ?? new FrameResult(key, width, height);
    family.results.set(key, result);
    family.idle.delete(result);
    family.users++;
    result.users++;
    this.release();
    this.#family = family;
    this.#held = result;
    return result;
  }

  release(): void {
    const family = this.#family;
    const held = this.#held;
    this.#family = this.#held = undefined;
    if (!family || !held) return;
    const { results, idle } = family;
    if (--held.users === 0) idle.add(held);
    const isOver = --family.users === 0;
    if (isOver) families.delete(family.filter);
    for (const oldest of idle) {
      if (!isOver && idle.size <= MOST_IDLE) break;
      idle.delete(oldest);
      results.delete(oldest.key);
      oldest.release();
    }
  }

  /** A filter that tweens is another in each draw, and keeps the textures of the one before. */
  #takeOver(key: string): FrameResult | undefined {
    const held = this.#held;
    if (held?.key !== key || held.users > 1) return undefined;
    this.#family?.results.delete(key);
    return held;
  }
}

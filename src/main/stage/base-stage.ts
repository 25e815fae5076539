import type { Action, Run, RunOptions } from '../../shared/actions/index.js';
import type {
  Font,
  FontOptions,
  GridOptions,
  Loaded,
  LoadManyOptions,
  LoadOptions,
} from '../../shared/assets.js';
import { assetIds } from '../../shared/assets.js';
import type { AssetAt, Atlas } from '../../shared/atlas.js';
import type { BatchProps } from '../../shared/batch.js';
import { checkIsObject, checkNumber, checkType } from '../../shared/checks.js';
import type { CollisionListener, SpriteOrItem } from '../../shared/collisions.js';
import type { CommandName } from '../../shared/commands.js';
import type { EventName } from '../../shared/declared-events.js';
import type { BlobOptions } from '../../shared/drawing/blob.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import type { Point, SpriteEvent } from '../../shared/events.js';
import type { EventMap } from '../../shared/input.js';
import type { CreateMapOptions } from '../../shared/maps/plan.js';
import type { LoadMapOptions } from '../../shared/maps/types.js';
import { nextTask } from '../../shared/next-task.js';
import type { Platform } from '../../shared/platform.js';
import type { Props } from '../../shared/props.js';
import { Id, type Stats } from '../../shared/protocol.js';
import { checkSettings, type StageSettings } from '../../shared/stage-settings.js';
import type { Picked, Rectangle } from '../../shared/viewport.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import { Loader } from '../assets/loader.js';
import type { Animation, Asset, AtlasOptions, FileSource, Frame, ImageSource } from '../assets/public.js';
import { addCollectionTo, type Collection, type CollectionOptions } from '../collections/add-collection.js';
import { addBatchTo, type BatchHandle } from '../handles/batch-handle.js';
import type {
  ClassNamed,
  EventOnPage,
  InstanceOf,
  ServedClasses,
  SpawnArguments,
  StageEvents,
  UntypedClasses,
} from '../handles/remote-types.js';
import { type AnyHandle, addTo, SpriteHandle, spawnUnder } from '../handles/sprite-handle.js';
import { createMapOn, type Tilemap } from '../maps/tilemap.js';
import type { Answer, Arguments, Link } from '../transport/link.js';

/** The verbs of a stage that need no DOM, and that any thread therefore has. */
export abstract class BaseStage<Classes extends ServedClasses = UntypedClasses> {
  /** Its `x` and `y` are the point of the world at the centre of the view. It also has `zoom` and `rotation`. */
  readonly camera: SpriteHandle;
  /** @internal */
  protected readonly link: Link;
  /** @internal */
  protected readonly root: SpriteHandle;
  /** @internal Code of this thread that a flush waits for, as it does for the worker's. It never rejects. */
  protected fetching: Promise<unknown> | undefined;
  readonly #loader: Loader;
  #timeScale = 1;

  /** @internal */
  constructor(link: Link) {
    this.#loader = new Loader(link);
    this.link = link;
    this.root = new SpriteHandle(link, Id.Root);
    this.camera = link.track(new SpriteHandle(link, Id.Camera));
  }

  /** True after `destroy()`, or once the worker is lost. */
  get destroyed(): boolean {
    return this.link.closed !== null;
  }

  /** Multiplies the time of every tick. Reads as what this thread last set. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(scale: number) {
    checkNumber('timeScale', scale, 0);
    this.send('timeScale', scale);
    this.#timeScale = scale;
  }

  set(settings: Pick<StageSettings, 'background'>): void {
    checkSettings(settings, 'background');
    if (settings.background !== undefined) this.send('background', settings.background);
  }

  /** One tick for each displayed frame or, with `interval`, fixed steps of that many milliseconds. */
  start(interval?: number): void {
    if (interval === undefined) this.send('start');
    else {
      checkNumber('interval', interval, 1);
      this.send('startFixed', interval);
    }
  }

  stop(): void {
    this.link.send('stop', [], { essential: true });
  }

  /** On a stopped stage, one tick of exactly `ms`. */
  async step(ms: number): Promise<void> {
    checkNumber('ms', ms, 0);
    await this.settle('step', ms);
  }

  /** Resolves when everything sent so far is applied and drawn. No time passes. */
  flush(): Promise<void> {
    return this.settle('flush');
  }

  /** A flush, then the picture in device pixels. */
  snapshot(): Promise<ImageData> {
    return this.settle('snapshot');
  }

  /** A flush, then the stage or one sprite drawn afresh, as an image file. */
  async toBlob(options: BlobOptions = {}): Promise<Blob> {
    checkIsObject('options', options);
    return this.root.ask('toBlob', options);
  }

  stats(): Promise<Stats> {
    return this.root.ask('stats');
  }

  /** Adds a sprite with these props, or moves one here. */
  add<Child extends AnyHandle>(child: Child): Child;
  add(props?: Props): SpriteHandle<unknown, Classes>;
  add(child?: AnyHandle | Props): unknown {
    return addTo(this.root, child);
  }

  addBatch(count: number, props?: BatchProps): BatchHandle {
    return addBatchTo(this.root, count, props);
  }

  /** Keeps a sprite for each row of some data, matched by key. */
  addCollection<Row>(options: CollectionOptions<Row>): Collection<Row> {
    return addCollectionTo(this.root, options);
  }

  /** Plays an action that names its own sprites, such as a timeline. */
  run(action: Action, options?: RunOptions): Run {
    return this.root.run(action, options);
  }

  /** Adds an instance of a class that the worker serves. Its constructor gets `props` and `args`. */
  spawn<Name extends string & keyof Classes>(
    name: Name,
    ...[props, ...args]: SpawnArguments<ClassNamed<Classes, Name>>
  ): SpriteHandle<InstanceOf<ClassNamed<Classes, Name>>, Classes> {
    return spawnUnder(this.root, name, props, args) as never;
  }

  /** Listens for errors, for input anywhere on the stage, or for what any sprite emits. */
  on(type: 'error', listener: (error: SpriteThreadError) => void): () => void;
  on<Type extends keyof EventMap<SpriteHandle>>(
    type: Type,
    listener: (event: EventMap<SpriteHandle>[Type]) => void,
  ): () => void;
  on<Type extends EventName<StageEvents<Classes>>>(
    type: Type,
    listener: (event: EventOnPage<StageEvents<Classes>, Type, Classes>) => void,
  ): () => void;
  on<Data = unknown>(type: string, listener: (event: SpriteEvent<SpriteHandle, Data>) => void): () => void;
  on(type: string, listener: (event: never) => void): () => void {
    return this.link.listeners.add(type, listener);
  }

  /** The sprites and items that overlap `subject`, of those with a tag or of one sprite. */
  overlapping(subject: SpriteOrItem<AnyHandle>, other: AnyHandle | string): Promise<Picked<SpriteHandle>[]> {
    return this.root.ask('overlappingItems', subject, other);
  }

  /** Calls `listener` when a sprite or item tagged `a` and one tagged `b` begin to overlap. */
  onCollision(a: string, b: string, listener: CollisionListener<SpriteHandle>): () => void;
  /** For a listener whose further parameters are optional ones of its own. */
  onCollision(a: string, b: string, listener: (a: SpriteHandle, b: SpriteHandle) => void): () => void;
  onCollision(a: string, b: string, listener: CollisionListener<SpriteHandle>): () => void {
    checkType('A tag', a, 'string');
    checkType('A tag', b, 'string');
    checkType('A listener', listener, 'function');
    const type = `collision ${this.link.uniqueId()}`;
    const stopListening = this.on<Parameters<typeof listener>>(type, ({ data }) => listener(...data));
    const stopTesting = this.link.subscribe('onCollision', [a, b, type], {});
    return () => {
      stopListening();
      stopTesting();
    };
  }

  /** The topmost sprite at a point of the stage, with the item's index if it is a batch. */
  pick(x: number, y: number): Promise<{ target: SpriteHandle; index: number | undefined } | null> {
    return this.root.ask('pick', x, y);
  }

  /** All that a box on the stage touches, topmost first. */
  pickAll(box: Rectangle): Promise<Picked<SpriteHandle>[]> {
    return this.root.ask('pickAll', box);
  }

  /** Around a sprite and its descendants, in the world. */
  boundsOf(sprite: AnyHandle): Promise<Rectangle> {
    return this.root.ask('boundsOf', sprite);
  }

  /** The point of the world that the camera shows at this point of the stage. */
  toWorld(x: number, y: number): Promise<Point> {
    return this.root.toLocal(x, y);
  }

  loadImage(source: ImageSource, options?: LoadOptions): Promise<Frame> {
    return this.#loader.load('image', source, options);
  }

  /** Takes a TexturePacker, Aseprite, Animate, Sparrow, Cocos or libGDX file, or JSON that is already parsed. */
  loadAtlas(source: FileSource | object, options?: AtlasOptions): Promise<Atlas<Frame>> {
    return this.#loader.load('atlas', source, options);
  }

  /** Cuts an image into frames named '0', '1', … row by row. */
  loadGrid(source: ImageSource, options: GridOptions): Promise<Atlas<Frame>> {
    return this.#loader.load('grid', source, options);
  }

  /** Takes an animated GIF, PNG or WebP. */
  loadAnimation(
    source: FileSource | Platform<'HTMLImageElement', never>,
    options?: LoadOptions,
  ): Promise<Animation & Loaded> {
    return this.#loader.load('animation', (source as HTMLImageElement)?.src ?? source, options);
  }

  /** Makes a web font available to text sprites, which do not see the page's. */
  loadFont(family: string, source: FileSource, options?: FontOptions): Promise<Font> {
    return this.#loader.load('font', source, { ...options, family });
  }

  /** Takes a map of Tiled's or a project of LDtk's, or JSON that is already parsed. */
  loadMap(source: FileSource | object, options?: LoadMapOptions): Promise<Tilemap> {
    return this.#loader.load('map', source, options);
  }

  /** A map from rows of numbers, which count an atlas's frames from 0. */
  createMap(options: CreateMapOptions): Tilemap {
    return createMapOn(this.link, options);
  }

  /** Loads all or nothing. A GIF gives an animation, and a font takes its key as its family. */
  load<const Urls extends Record<string, FileSource>>(
    urls: Urls,
    options?: LoadManyOptions,
  ): Promise<{ -readonly [Key in keyof Urls]: AssetAt<Urls[Key], Frame, Tilemap> }> {
    return this.#loader.loadMany(urls, options) as never;
  }

  /** Frees an asset, or a list or record of them. Sprites that still show it show nothing. */
  unload(asset: Asset | readonly Asset[] | Readonly<Record<string, Asset>>): Promise<void> {
    return this.link.request('unload', [assetIds(asset)]);
  }

  /** Has the worker draw its statistics, or outline every sprite, over the scene. With neither, it stops. */
  debug(options: { stats?: boolean; bounds?: boolean } = {}): void {
    warnOfUnknownOptions('debug', options, ['stats', 'bounds']);
    const { stats = false, bounds = false } = options;
    this.send('debug', stats, bounds);
  }

  /** The tree as text: a line for each sprite, with the props that are not at their defaults. */
  dump(): Promise<string> {
    return this.root.ask('dump');
  }

  /** @internal */
  protected send<Name extends CommandName>(name: Name, ...args: Arguments<Name>): void {
    this.link.assertOpen();
    this.link.send(name, args);
  }

  /** @internal Resolves after whatever the same report resolved, such as the runs that a step finished. */
  protected async settle<Name extends CommandName>(
    name: Name,
    ...args: Arguments<Name>
  ): Promise<Answer<Name>> {
    const result = await this.root.ask(name, ...args);
    await this.fetching;
    await this.link.mirrored;
    await nextTask();
    return result;
  }
}

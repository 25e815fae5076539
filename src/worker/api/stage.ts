import type { Action, Run, RunOptions } from '../../shared/actions/index.js';
import type {
  Font,
  FontOptions,
  FormatName,
  GridOptions,
  Loaded,
  LoadManyOptions,
  LoadOptions,
  LoadSettings,
} from '../../shared/assets.js';
import { isCollection } from '../../shared/assets.js';
import type { AssetAt } from '../../shared/atlas.js';
import type { BatchProps } from '../../shared/batch.js';
import type { Contact } from '../../shared/bodies.js';
import { checkNumber, checkType } from '../../shared/checks.js';
import type { CollisionListener, SpriteOrItem } from '../../shared/collisions.js';
import type {
  Declaring,
  Emission,
  EVENTS,
  EventData,
  EventName,
  Undeclared,
} from '../../shared/declared-events.js';
import { invalid } from '../../shared/errors.js';
import type { Point, SpriteEvent } from '../../shared/events.js';
import type { EventMap } from '../../shared/input.js';
import { readLoadOptions } from '../../shared/load-options.js';
import type { CreateMapOptions } from '../../shared/maps/plan.js';
import type { LoadMapOptions } from '../../shared/maps/types.js';
import type { Props } from '../../shared/props.js';
import { checkSettings, type StageSettings } from '../../shared/stage-settings.js';
import type { Picked, Rectangle } from '../../shared/viewport.js';
import type { Frame } from '../assets/frame.js';
import { overlappingItems } from '../features/collisions/queries.js';
import { onCollision } from '../features/collisions/subscriptions.js';
import type { AssetOf } from '../features/images/load-as.js';
import type { Loader } from '../features/images/loader.js';
import type {
  Animation,
  Asset,
  Atlas,
  AtlasOptions,
  FileSource,
  ImageSource,
} from '../features/images/public.js';
import { isKeyDown, pickAt, pointerOf } from '../features/input/queries.js';
import type { CommandContext, CommandHandlers } from '../host/commands.js';
import { features, MissingFeature } from '../registry/registry.js';
import { dispatch } from '../scene/events.js';
import type { Node } from '../scene/node.js';
import { convert } from '../scene/placement.js';
import type { Scene } from '../scene/scene.js';
import { nodeOf } from '../scene/script.js';
import { moveSprite } from './body-verbs.js';
import { type Collection, type CollectionOptions, collectionMaker } from './collection-maker.js';
import { type GamepadInput, GamepadInputs } from './gamepad.js';
import { LateActions } from './late-actions.js';
import { mapMaker, type Tilemap } from './map-maker.js';
import { ownedBy, ownerIn, type SubscribeOptions, setTimer } from './ownership.js';
import { startRun } from './runs.js';
import { addTo, Batch, childrenOf, listenOn, type Sprite, spriteOf } from './sprite.js';

/** The stage as worker code sees it. `Events` types `on` and `emit`, as for a `Sprite`. */
export class Stage<Events extends object = Undeclared> {
  /** For the compiler alone. */
  declare readonly [EVENTS]: Events;
  /** @internal */
  readonly scene: Scene;
  readonly #loader: Loader;
  readonly #gamepads: GamepadInputs;

  /** @internal */
  constructor(scene: Scene, loader: Loader) {
    this.scene = scene;
    this.#loader = loader;
    this.#gamepads = new GamepadInputs(scene);
  }

  get width(): number {
    return this.scene.width;
  }

  get height(): number {
    return this.scene.height;
  }

  /** In the order added. */
  get children(): readonly Sprite[] {
    return childrenOf(this.scene.root);
  }

  /** Its `x` and `y` are the point of the world at the centre of the view. It also has `zoom` and `rotation`. */
  get camera(): Sprite {
    return spriteOf(this.scene.camera);
  }

  /** Multiplies the time of every tick. */
  get timeScale(): number {
    return this.scene.timeScale;
  }

  set timeScale(scale: number) {
    checkNumber('timeScale', scale, 0);
    this.scene.timeScale = scale;
    this.scene.host.wake();
  }

  /** Runs honour this by themselves; an `action()` can. */
  get reducedMotion(): boolean {
    return this.scene.reducedMotion;
  }

  /** Where the pointer last was, in stage coordinates; null until it has been seen. */
  get pointer(): Readonly<Point & { down: boolean }> | null {
    return pointerOf(this.scene);
  }

  /** Takes a key, such as `'ArrowLeft'` or `'a'`, or a code, such as `'KeyA'`. */
  isKeyDown(key: string): boolean {
    return isKeyDown(this.scene, key);
  }

  /** The gamepad of this index or, with none, all as if they were one. The answer stays up to date, and may be kept. */
  gamepad(index?: number): GamepadInput {
    return this.#gamepads.get(index);
  }

  set(settings: Pick<StageSettings, 'background'>): void {
    checkSettings(settings, 'background');
    if (settings.background !== undefined) this.scene.host.setBackground?.(settings.background);
  }

  add<Child extends Sprite>(child: Child): Child;
  add(props?: Props): Sprite;
  add(child?: Sprite | Props): Sprite {
    return addTo(this.scene.root, child);
  }

  addBatch(count: number, props?: BatchProps): Batch {
    return this.add(new Batch(count, props));
  }

  /** Keeps a sprite for each row of some data, matched by key. Needs `spritethread/worker/collections`. */
  addCollection<Row>(options: CollectionOptions<Row>): Collection<Row> {
    if (!collectionMaker.add) throw new MissingFeature('collections', 'addCollection');
    return collectionMaker.add(this.scene, options, { spriteOf, listenOn });
  }

  /** Plays an action that names its own sprites, such as a timeline. */
  run(action: Action, options?: RunOptions): Run {
    return startRun(this.scene.root, action, options);
  }

  after(ms: number, callback: () => void, options?: SubscribeOptions): () => void {
    return setTimer(this.scene.root, 'after', ms, callback, options);
  }

  every(ms: number, callback: () => void, options?: SubscribeOptions): () => void {
    return setTimer(this.scene.root, 'every', ms, callback, options);
  }

  /** Calls `callback` in each tick, once every sprite and the camera have moved, and before collisions are tested. */
  afterActions(callback: (dt: number) => void, options?: SubscribeOptions): () => void {
    checkType('A callback', callback, 'function');
    const owner = ownerIn('afterActions', options);
    return ownedBy(owner, this.scene.system(LateActions).add(callback, owner));
  }

  on<Type extends keyof EventMap<Sprite>>(
    type: Type,
    listener: (event: EventMap<Sprite>[Type]) => void,
    options?: SubscribeOptions,
  ): () => void;
  on<Own, Type extends EventName<Own>>(
    this: Declaring<Own>,
    type: Type,
    listener: (event: SpriteEvent<Sprite, EventData<Own, Type>>) => void,
    options?: SubscribeOptions,
  ): () => void;
  on<Data = unknown>(
    type: string,
    listener: (event: SpriteEvent<Sprite, Data>) => void,
    options?: SubscribeOptions,
  ): () => void;
  on(type: string, listener: (event: never) => void, options?: SubscribeOptions): () => void {
    return ownedBy(ownerIn('on', options), listenOn(this.scene.root, type, listener));
  }

  emit<Own>(this: Declaring<Own>, ...event: Emission<Own>): void;
  emit(name: string, data?: unknown): void {
    checkType('An event name', name, 'string');
    dispatch(this.scene.root, name, { data });
  }

  /** The topmost sprite at a point of the stage, with the item's index if it is a batch. */
  pick(x: number, y: number): { target: Sprite; index: number | undefined } | null {
    const hit = pickAt(this.scene, x, y);
    return hit && { target: spriteOf(hit.node), index: hit.index };
  }

  /** All that a box on the stage touches, topmost first. Needs `spritethread/worker/viewport`. */
  pickAll(box: Rectangle): Picked<Sprite>[] {
    const hits = this.#handlerOf('pickAll')(this.#context, box) as Picked<Node>[];
    return hits.map(({ target, index }) => ({ target: spriteOf(target), index }));
  }

  /** Around a sprite and its descendants, in the world. Needs `spritethread/worker/viewport`. */
  boundsOf(sprite: Sprite): Rectangle {
    return this.#handlerOf('boundsOf')(this.#context, nodeOf(sprite)) as Rectangle;
  }

  /** The sprites and items that overlap `subject`, of those with a tag or of one sprite. */
  overlapping(subject: SpriteOrItem<Sprite>, other: Sprite | string): Picked<Sprite>[] {
    return overlappingItems(subject, other).map(({ target, index }) => ({ target: spriteOf(target), index }));
  }

  /** Calls `listener` when a sprite or item tagged `a` and one tagged `b` begin to overlap. */
  onCollision(
    a: string,
    b: string,
    listener: CollisionListener<Sprite>,
    options?: SubscribeOptions,
  ): () => void;
  /** For a listener whose further parameters are optional ones of its own. */
  onCollision(
    a: string,
    b: string,
    listener: (a: Sprite, b: Sprite) => void,
    options?: SubscribeOptions,
  ): () => void;
  onCollision(
    a: string,
    b: string,
    listener: CollisionListener<Sprite>,
    options?: SubscribeOptions,
  ): () => void {
    checkType('A listener', listener, 'function');
    return ownedBy(
      ownerIn('onCollision', options),
      onCollision(this.scene, a, b, (first, second, ...indices) =>
        listener(spriteOf(first), spriteOf(second), ...(indices as [number, number])),
      ),
    );
  }

  /** Slides a sprite along what is `solid`, and tells what it touched. Needs `spritethread/worker/bodies`. */
  move(sprite: Sprite, dx: number, dy: number): readonly Contact<Sprite>[] {
    return moveSprite(this.scene, sprite, dx, dy);
  }

  /** The point of the world that the camera shows at this point of the stage. */
  toWorld(x: number, y: number): Point {
    return convert(this.scene.root, x, y, true);
  }

  /** Loading a URL again gives the same asset, and one `unload` undoes both. */
  loadImage(source: ImageSource, options?: LoadOptions): Promise<Frame> {
    return this.#load('image', source, options);
  }

  /** Takes a TexturePacker, Aseprite, Animate, Sparrow, Cocos or libGDX file, or JSON that is already parsed. */
  loadAtlas(source: FileSource | object, options?: AtlasOptions): Promise<Atlas> {
    return this.#load('atlas', source, options);
  }

  /** Cuts an image into frames named '0', '1', … row by row. */
  loadGrid(source: ImageSource, options: GridOptions): Promise<Atlas> {
    return this.#load('grid', source, options);
  }

  /** Takes an animated GIF, PNG or WebP. */
  loadAnimation(source: FileSource, options?: LoadOptions): Promise<Animation & Loaded> {
    return this.#load('animation', source, options);
  }

  loadFont(family: string, source: FileSource, options?: FontOptions): Promise<Font> {
    return this.#load('font', source, { ...options, family });
  }

  /** Takes a map of Tiled's or a project of LDtk's, or JSON that is already parsed. Needs `spritethread/worker/maps`. */
  loadMap(source: FileSource | object, options?: LoadMapOptions): Promise<Tilemap> {
    return this.#load('map', source, options) as Promise<Tilemap>;
  }

  /** A map from rows of numbers, which count an atlas's frames from 0. Needs `spritethread/worker/maps`. */
  createMap(options: CreateMapOptions): Tilemap {
    if (!mapMaker.create) throw new MissingFeature('maps', 'createMap');
    return mapMaker.create(this.#loader, options);
  }

  /** Loads all or nothing. A GIF gives an animation, and a font takes its key as its family. */
  async load<const Urls extends Record<string, FileSource>>(
    urls: Urls,
    options?: LoadManyOptions,
  ): Promise<{ -readonly [Key in keyof Urls]: AssetAt<Urls[Key], Frame, Tilemap> }> {
    if (!isCollection(urls)) invalid('What load takes', 'an object of URLs', urls);
    return this.#loader.loadMany(urls, readLoadOptions('many', options)) as never;
  }

  /** Frees an asset, or a list or record of them. Sprites that still show it show nothing. */
  unload(asset: Asset | readonly Asset[] | Readonly<Record<string, Asset>>): void {
    this.#loader.unload(asset);
  }

  async #load<Name extends FormatName>(
    format: Name,
    source: unknown,
    options: LoadSettings | undefined,
  ): Promise<AssetOf<Name>> {
    return this.#loader.load(format, source, readLoadOptions(format, options));
  }

  /** The code of a feature that this worker may lack is reached as the page reaches it. */
  #handlerOf<Name extends 'pickAll' | 'boundsOf'>(name: Name): CommandHandlers[Name] {
    features.require('commands', name);
    return features.commands[name] as CommandHandlers[Name];
  }

  get #context(): CommandContext {
    return { scene: this.scene } as CommandContext;
  }
}

import type { Action, GlideOptions, Run, RunOptions } from '../../shared/actions/index.js';
import type { BatchNumbers, BatchProps } from '../../shared/batch.js';
import { checkBatchProps, checkCount } from '../../shared/batch-checks.js';
import { checkNumber, checkType } from '../../shared/checks.js';
import type { Declaring, Emission, EventData, EventName, Undeclared } from '../../shared/declared-events.js';
import type { Point, SpriteEvent } from '../../shared/events.js';
import type { EventMap } from '../../shared/input.js';
import { checkProp, checkProps } from '../../shared/prop-checks.js';
import {
  Column,
  NAMED_PROP_COUNT,
  type NumericProp,
  PROPS,
  type Props,
  type PropValues,
  type SpriteState,
  type UnnamedProp,
} from '../../shared/props.js';
import type { BatchItems } from '../features/batches/batch-items.js';
import { giveItems, itemsOf } from '../features/batches/batch-items.js';
import { overlapping, overlaps } from '../features/collisions/queries.js';
import { dispatch, listen } from '../scene/events.js';
import { repaint } from '../scene/look.js';
import { Flag, Node } from '../scene/node.js';
import { convert } from '../scene/placement.js';
import { assignProps, readProp, readProps, restingValue, setProp } from '../scene/props.js';
import { ADOPT, END_STAY, NODE, nodeOf, OVERRIDES, TAKE_IN_FIELDS } from '../scene/script.js';
import { destroy, move } from '../scene/tree.js';
import { adopt } from './adopt.js';
import { endStay, ownedBy, ownerIn, type SubscribeOptions, setTimer } from './ownership.js';
import { startGlide, startRun } from './runs.js';
import { addScriptFeatures } from './script-features.js';
import type { Stage } from './stage.js';

/** The six numbers of an affine transform: (u, v) lands on (a·u + c·v + x, b·u + d·v + y). */
export type Transform = Record<'a' | 'b' | 'c' | 'd' | 'x' | 'y', number>;

/** The context that `paint` gets, in a project that is compiled with the DOM's or a worker's types. */
export type PaintContext = typeof globalThis extends {
  OffscreenCanvasRenderingContext2D: { prototype: infer C };
}
  ? C
  : unknown;

type Accessors = Omit<SpriteState, UnnamedProp | 'image'> & Pick<PropValues, 'image'>;

// An interface, so that a subclass may give a prop its own default with a field such as `x = 5`.
export interface Sprite<Events extends object = Undeclared> extends Accessors, Declaring<Events> {}

/** The node that the next `Sprite` constructed stands for, where the node came first. */
let existing: Node | null = null;

/**
 * Something on the stage. Subclass it and override `action` to give it behaviour of your own. `Events` has the data
 * of each event that the class emits or hears, as in `Sprite<{ score: number }>`.
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the static block defines every merged member.
export class Sprite<Events extends object = Undeclared> {
  /** For the compiler alone: it lets the page tell a subclass's own methods from these. */
  declare readonly $builtIn: keyof Sprite;
  readonly #node: Node = existing ?? new Node();
  /** Until a subclass's fields have been taken in, the props that it was given, which win over them. */
  #given: Props | null = null;

  constructor(props?: Props) {
    existing = null;
    // A sprite may measure its text or run an action in its constructor, before any stage exists.
    addScriptFeatures();
    this.#node.sprite = this;
    if (constructions.onConstruct) props = constructions.onConstruct(this, props);
    if (props !== undefined) setProps(this.#node, props);
    if (new.target !== Sprite) this.#given = { ...props };
  }

  static {
    for (const prop of PROPS.slice(Column.Alpha + 1, NAMED_PROP_COUNT)) {
      Object.defineProperty(Sprite.prototype, prop.name, {
        configurable: true,
        get(this: Sprite) {
          return readProp(this.#node, prop);
        },
        set(this: Sprite, value: unknown) {
          checkProp(prop, value);
          setProp(this.#node, prop, value);
        },
      });
    }
  }

  // Actions write these in every tick. A number that is passed to a call which is not inlined gets boxed, so
  // each has a tiny accessor of its own that passes the value to nothing.

  /** @internal */
  get x(): number {
    const node = this.#node;
    return node.flags & Flag.HasRuns ? restingValue(node, Column.X) : node.block[node.row + Column.X];
  }
  /** @internal */
  set x(value: number) {
    if (!Number.isFinite(value)) refuse(Column.X, value);
    const node = this.#node;
    if ((node.flags & Flag.Guards) !== Flag.Moved) takeOver(node, Column.X);
    node.block[node.row + Column.X] = value;
  }
  /** @internal */
  get y(): number {
    const node = this.#node;
    return node.flags & Flag.HasRuns ? restingValue(node, Column.Y) : node.block[node.row + Column.Y];
  }
  /** @internal */
  set y(value: number) {
    if (!Number.isFinite(value)) refuse(Column.Y, value);
    const node = this.#node;
    if ((node.flags & Flag.Guards) !== Flag.Moved) takeOver(node, Column.Y);
    node.block[node.row + Column.Y] = value;
  }
  /** @internal */
  get rotation(): number {
    const { block, row } = this.#node;
    return block[row + Column.Rotation];
  }
  /** @internal */
  set rotation(value: number) {
    if (!Number.isFinite(value)) refuse(Column.Rotation, value);
    const node = this.#node;
    if ((node.flags & Flag.Guards) !== Flag.Moved) takeOver(node, Column.Rotation);
    node.block[node.row + Column.Rotation] = value;
  }
  /** @internal */
  get scaleX(): number {
    const { block, row } = this.#node;
    return block[row + Column.ScaleX];
  }
  /** @internal */
  set scaleX(value: number) {
    if (!Number.isFinite(value)) refuse(Column.ScaleX, value);
    const node = this.#node;
    if ((node.flags & Flag.Guards) !== Flag.Moved) takeOver(node, Column.ScaleX);
    node.block[node.row + Column.ScaleX] = value;
  }
  /** @internal */
  get scaleY(): number {
    const { block, row } = this.#node;
    return block[row + Column.ScaleY];
  }
  /** @internal */
  set scaleY(value: number) {
    if (!Number.isFinite(value)) refuse(Column.ScaleY, value);
    const node = this.#node;
    if ((node.flags & Flag.Guards) !== Flag.Moved) takeOver(node, Column.ScaleY);
    node.block[node.row + Column.ScaleY] = value;
  }
  /** @internal */
  get alpha(): number {
    const { block, row } = this.#node;
    return block[row + Column.Alpha];
  }
  /** @internal */
  set alpha(value: number) {
    if (!Number.isFinite(value)) refuse(Column.Alpha, value);
    const node = this.#node;
    if ((node.flags & Flag.Guards) !== Flag.Moved) takeOver(node, Column.Alpha);
    node.block[node.row + Column.Alpha] = value;
  }

  /** Called in every tick, with the milliseconds that it covers. */
  action(_dt: number): void {}
  /** Called when the sprite comes onto the stage, alone or with an ancestor. */
  onEnter(_stage: Stage<Events>): void {}
  /** Called when it has left the stage, removed or destroyed. */
  onLeave(_stage: Stage<Events>): void {}
  /** Override it to change the transform that the props give, from the sprite's space to its parent's. */
  transform(_matrix: Transform): void {}
  /** Override it to paint the sprite's own image, from 0, 0 to `width`, `height`. See `invalidate`. */
  paint(_context: PaintContext): void {}

  /** The sprite that this one is under; null directly on the stage, or under nothing. */
  get parent(): Sprite | null {
    const { parent } = this.#node;
    return parent && parent !== parent.home?.root ? spriteOf(parent) : null;
  }

  get stage(): Stage<Events> | null {
    return (this.#node.scene?.stage as Stage<Events> | undefined) ?? null;
  }

  /** In the order added. */
  get children(): readonly Sprite[] {
    return childrenOf(this.#node);
  }

  get destroyed(): boolean {
    return this.#node.destroyed;
  }

  set(props: Props): this {
    setProps(this.#node, props);
    if (this.#given) Object.assign(this.#given, withoutUndefined(props));
    return this;
  }

  get(): SpriteState {
    if (this.#given) this[TAKE_IN_FIELDS]();
    return readProps(this.#node, spriteOf);
  }

  /** Adds a sprite, or a new one with these props. A sprite that has a parent moves. */
  add<Child extends Sprite>(child: Child): Child;
  add(props?: Props): Sprite;
  add(child?: Sprite | Props): Sprite {
    return addTo(this.#node, child);
  }

  addBatch(count: number, props?: BatchProps): Batch {
    return this.add(new Batch(count, props));
  }

  /** Takes the sprite off the stage, to add again later. Its runs are cancelled. */
  remove(): void {
    move(this.#node, null);
  }

  /** Ends the sprite and its descendants for good. */
  destroy(): void {
    destroy(this.#node);
  }

  run(action: Action, options?: RunOptions): Run {
    return startRun(this.#node, action, options);
  }

  /** Moves to these values at an even pace over `ms`. For positions that arrive now and then. */
  glide(to: Partial<Record<NumericProp, number>>, ms: number, options?: GlideOptions): void {
    startGlide(this.#node, to, ms, options);
  }

  /** Calls `callback` once, after `ms` of the sprite's own time. Returns how to cancel it. */
  after(ms: number, callback: () => void, options?: SubscribeOptions): () => void {
    return setTimer(this.#node, 'after', ms, callback, options);
  }

  every(ms: number, callback: () => void, options?: SubscribeOptions): () => void {
    return setTimer(this.#node, 'every', ms, callback, options);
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
    return ownedBy(ownerIn('on', options), listenOn(this.#node, type, listener));
  }

  /** Tells the listeners of this sprite and of its ancestors, in the worker and on the page. */
  emit<Own>(this: Declaring<Own>, ...event: Emission<Own>): void;
  emit(name: string, data?: unknown): void {
    checkType('An event name', name, 'string');
    dispatch(this.#node, name, { data });
  }

  /** Has `paint` called again before the next draw. */
  invalidate(): void {
    this.#node.look?.invalidate?.();
    repaint(this.#node);
  }

  toStage(x = 0, y = 0): Point {
    return convert(this.#node, x, y, false);
  }

  toLocal(x: number, y: number): Point {
    return convert(this.#node, x, y, true);
  }

  overlaps(other: Sprite): boolean {
    return overlaps(this.#node, nodeOf(other));
  }

  /** The sprites with this tag that overlap this one. */
  overlapping(tag: string): Sprite[] {
    return overlapping(this.#node, tag).map(spriteOf);
  }

  /** How an action names this sprite as JSON. */
  toJSON(): unknown {
    return this.#node.home?.host.reference(this.#node);
  }

  /** @internal */
  get [NODE](): Node | undefined {
    return #node in this ? this.#node : undefined;
  }

  /** @internal */
  [OVERRIDES](hook: 'action' | 'transform' | 'paint'): boolean {
    return this[hook] !== Sprite.prototype[hook];
  }

  /** @internal */
  [ADOPT](): void {
    adopt(this.#node);
  }

  /** @internal */
  [END_STAY](): void {
    endStay(this.#node);
  }

  /** @internal A class field such as `x = 5` hides the accessor, so the engine would never see it change. */
  [TAKE_IN_FIELDS](): void {
    const given = this.#given;
    this.#given = null;
    for (const name of Object.keys(this) as 'x'[]) {
      if (!PROP_NAMES.has(name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      if (value !== undefined && given?.[name] === undefined) this[name] = value;
    }
  }
}

// In this file, since `Sprite` makes its own subclass.
/** Many sprites behind one object, drawn in index order. */
export class Batch extends Sprite {
  readonly #items: BatchItems;

  constructor(count: number, props: BatchProps = {}) {
    super();
    const node = nodeOf(this);
    const isPageMade = node.look !== null;
    this.#items = isPageMade ? itemsOf(node) : giveItems(node);
    if (isPageMade) return;
    this.resize(count);
    this.set(props);
  }

  get count(): number {
    return this.#items.count;
  }

  /** Sets the items from `start` on. Props that items do not have go to the batch as a whole. */
  override set(props: BatchProps | Props, start = 0): this {
    this.#items.set(checkBatchProps(props, start, this.count), start);
    return this;
  }

  /** Moves the items from `start` on to these values, at an even pace over `ms`. */
  override glide(to: BatchNumbers, ms: number, start: number | GlideOptions = 0): void {
    checkNumber('ms', ms, 0);
    checkNumber('start (items have no queue)', start);
    this.#items.glide(checkBatchProps(to, start, this.count), ms, start);
  }

  /** New items take the value that was last given to all items at once, or the default. */
  resize(count: number): void {
    checkCount('count', count);
    this.#items.resize(count);
  }
}

function setProps(node: Node, props: Props): void {
  checkProps(props);
  assignProps(node, props);
}

const withoutUndefined = (props: Props): Props =>
  Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined));

function refuse(column: Column, value: unknown): void {
  checkProp(PROPS[column], value);
}

/** Readies a node for a write from outside its runs. */
function takeOver(node: Node, column: Column): void {
  node.runs?.takeOver(PROPS[column]);
  node.touch();
}

/** @internal Lets `spawn` see which props a subclass passed on, and say which of them are for `Sprite`. */
export const constructions: { onConstruct: ((sprite: Sprite, props?: Props) => Props | undefined) | null } = {
  onConstruct: null,
};

/** @internal A node that the page made gets its `Sprite` only when worker code first meets it. */
export function spriteOf(node: Node): Sprite {
  if (node.sprite) return node.sprite as Sprite;
  existing = node;
  return node.look?.items ? new Batch(0) : new Sprite();
}

/** @internal */
export function childrenOf({ group }: Node): readonly Sprite[] {
  if (!group) return [];
  group.view ??= Object.freeze(group.children.map(spriteOf));
  return group.view as readonly Sprite[];
}

/** @internal */
export function addTo(parent: Node, child?: Sprite | Props): Sprite {
  const sprite = child instanceof Sprite ? child : new Sprite(child);
  sprite[TAKE_IN_FIELDS]();
  move(nodeOf(sprite), parent);
  return sprite;
}

/** @internal */
export function listenOn(node: Node, type: string, listener: (event: never) => void): () => void {
  checkType('An event name', type, 'string');
  checkType('A listener', listener, 'function');
  return listen(node, type, (event) => {
    if (event.target instanceof Node) event.target = spriteOf(event.target);
    // A contact names a second sprite.
    if ('other' in event && event.other instanceof Node) event.other = spriteOf(event.other);
    listener(event as never);
  });
}

const PROP_NAMES = new Set<string>(PROPS.slice(0, NAMED_PROP_COUNT).map((prop) => prop.name));

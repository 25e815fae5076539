// What each thread can ask of the other by name, with the arguments and the answer. Both ends are checked against it.

import type { MirrorInput, MirrorItem, MirrorState } from './access.js';
import type { Action, RunEnd, RunSettings } from './actions/index.js';
import type { Verb } from './actions/run.js';
import type { FormatName, LoadProgress, LoadSettings } from './assets.js';
import type { RowMotion } from './collections/types.js';
import type { SpriteOrItem } from './collisions.js';
import type { Color } from './color.js';
import type { DecodedAnimation } from './decoded-animation.js';
import type { BlobOptions } from './drawing/blob.js';
import type { ErrorCode } from './errors.js';
import type { Point } from './events.js';
import type { PartName } from './features.js';
import type { Input, InputState } from './input.js';
import type { MapPlan } from './maps/plan.js';
import type { MapVerb, TilemapReference } from './maps/types.js';
import type { Platform } from './platform.js';
import type { Props, SpriteState } from './props.js';
import type { Stats, View } from './protocol.js';
import type { StageSize, Welcome } from './remote.js';
import type { Picked, Rectangle } from './viewport.js';

/** The page's commands. `Sprite` is what stands for a sprite on the thread in question. */
export interface Commands<Sprite> {
  start(): void;
  startFixed(interval: number): void;
  stop(): void;
  step(ms: number): void;
  flush(): void;
  snapshot(): Platform<'ImageData'>;
  toBlob(options: BlobOptions): Platform<'Blob'>;
  stats(): Stats;
  view(view: View): void;
  timeScale(scale: number): void;
  background(color: Color | null): void;
  abort(request: number): void;
  /** Raises `error` on the stage, in order with what else the worker reports. */
  fail(code: ErrorCode, message: string): void;

  get(): SpriteState;
  convert(x: number, y: number, toLocal: boolean): Point;
  listen(type: string, wanted: boolean): void;
  watch(names: readonly string[], interval: number): void;

  load(format: FormatName, source: unknown, settings: LoadSettings): object;
  /** Keys and assets cross as lists, in which a key such as `__proto__` is safe. */
  loadMany(entries: [key: string, source: unknown][], settings: LoadSettings): object[];
  unload(ids: string[]): void;

  run(action: Action, paused: boolean, run: number, settings: RunSettings): RunEnd;
  /** These two give nothing for a run that has ended for good. */
  runEnd(run: number): RunEnd | undefined;
  runTime(run: number): number | undefined;
  steer(run: number, verb: Verb, value: number | undefined): void;
  glide(action: Action, queue: boolean): void;

  input(input: Input): void;
  watchInput(): void;
  watchBounds(): void;
  pick(x: number, y: number): { target: Sprite; index: number | undefined } | null;
  pickAll(box: Rectangle): Picked<Sprite>[];
  boundsOf(sprite: Sprite): Rectangle;
  watchAnchor(): void;

  watchMirror(): void;
  watchFocused(): void;
  mirrorInput(input: MirrorInput): void;

  overlaps(other: Sprite): boolean;
  overlapping(tag: string): Sprite[];
  overlappingItems(subject: SpriteOrItem<Sprite>, other: Sprite | string): Picked<Sprite>[];
  /** Emits `event` on the stage, with what a listener gets as its data. */
  onCollision(a: string, b: string, event: string): void;

  addBatch(count: number): Sprite;
  setItems(props: Record<string, unknown>, start: number): void;
  glideItems(to: Record<string, unknown>, start: number, ms: number): void;
  resize(count: number): void;

  /** Makes its target a collection's group. The two others that take `motion` do too, if this one has failed. */
  addCollection(motion: RowMotion): void;
  /** Takes what `Changes` wrote, and answers whether it named a sprite that is no more. */
  changeRows(words: Float64Array, values: unknown[], motion: RowMotion | undefined): boolean;
  /** Answers when each has left the stage, or returned. */
  exitRows(sprites: Sprite[]): void;
  /** Until it is aborted, events of this type that come from a row have that row as their `sprite`. */
  nameRows(type: string, motion: RowMotion | undefined): void;

  /** Answers when that client has gone. */
  connect(port: Platform<'MessagePort'>, client: number, shared: unknown): void;
  attach(lock: string | undefined): Welcome;
  detach(): void;
  watchSize(): void;

  createMap(id: string, plan: MapPlan): void;
  useMap(map: TilemapReference, verb: MapVerb, args: unknown[]): unknown;

  boundBacklog(): void;
  paceTo(interval: number, refreshedAt: number): void;

  debug(stats: boolean, bounds: boolean): void;
  dump(): string;

  spawn(className: string, props: Props, args: unknown[]): Sprite;
  call(method: string, args: unknown[]): unknown;
}

/** What the commands that take a while tell the page before their answer. */
interface Progress {
  loadMany: LoadProgress;
  watch: Record<string, unknown>;
  watchInput: InputState;
  watchMirror: MirrorState;
  watchFocused: MirrorItem;
  /** On the stage; null while the sprite cannot be seen there. */
  watchAnchor: Point | null;
  watchSize: StageSize;
  /** The left, top, right and bottom of each sprite. */
  watchBounds: Float32Array;
}

export type CommandName = keyof Commands<unknown>;
export type ArgumentsOf<Name extends CommandName, Sprite> = Parameters<Commands<Sprite>[Name]>;
export type AnswerOf<Name extends CommandName, Sprite> = ReturnType<Commands<Sprite>[Name]>;
export type ProgressOf<Name extends CommandName> = Name extends keyof Progress ? Progress[Name] : never;

/** What a worker asks of its page, because it cannot do it itself. */
export interface PageRequests {
  rasterizeSvg(svg: string, scale: number, file: string): Promise<Platform<'ImageBitmap'>>;
  decodeGif(bytes: Uint8Array, file: string): Promise<DecodedAnimation<Platform<'ImageBitmap'>>>;
  /** Its answer shows that the page is not blocked. */
  ping(): Promise<void>;
  /** Gives the script that adds the feature to the default worker. */
  fetchPart(name: PartName): Promise<string>;
}

export type AskPage = <Name extends keyof PageRequests>(
  name: Name,
  ...args: Parameters<PageRequests[Name]>
) => ReturnType<PageRequests[Name]>;

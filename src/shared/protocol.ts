import type { PageRequests } from './commands.js';
import { asError, type ErrorCode, SpriteThreadError } from './errors.js';
import type { PartName } from './features.js';

/**
 * A packet is a Float64Array of commands, and an array of the values that are not numbers.
 * "props" below is a count, then that many pairs of a prop's index and its value.
 */
export const enum Op {
  /** id, parent id, props */
  Create,
  /** id, props */
  Set,
  /** id, parent id or 0 */
  Move,
  /** id */
  Destroy,
  /** id, reports seen: the page no longer holds the sprite's handle */
  Release,
  /** target id, request id or 0, index of the value [name, ...arguments] */
  Named,
  /** As `Named`, but it does not wait behind commands that wait for a feature. */
  Urgent,
  /** id, parent id, index of the value [name, ...arguments]: a named command whose answer is the new sprite */
  Construct,
}

/** Added to a prop's index when the word after it is not the value but its index among the values. */
export const BOXED = 128;

/** Each client numbers its sprites upwards from `FirstSprite`, and the worker downwards from -1. */
export const enum Id {
  Root = 1,
  Camera,
  FirstSprite,
}

/** The ids that a client makes up, such as those of its runs, count from its own id times this. */
export const IDS_PER_CLIENT = 2 ** 32;

/** A sprite as it crosses between the threads. */
export interface SpriteRef {
  readonly $sprite: number;
  readonly $stage: number;
  /** The connected thread whose id `$sprite` is. Without it, that is the page's. */
  readonly $client?: number;
  /** For a batch. */
  readonly count?: number | undefined;
  readonly destroyed?: boolean;
}

export const isSpriteRef = (value: object): value is SpriteRef =>
  typeof (value as SpriteRef).$sprite === 'number' && '$stage' in value;

/** A report is a list of these, in the order that they arose. */
export const enum NoticeKind {
  Result,
  Failure,
  Progress,
  Event,
  Destroyed,
  Resized,
  Error,
}

export type Notice =
  | [NoticeKind.Result | NoticeKind.Progress, request: number, value: unknown]
  | [NoticeKind.Failure, request: number, error: WireError]
  | [NoticeKind.Event, listener: number, event: { type: string }, serial: number]
  | [NoticeKind.Destroyed, sprite: number]
  | [NoticeKind.Resized, batch: number, count: number]
  | [NoticeKind.Error, isCopy: number, error: WireError];

export type RendererName = 'webgl2' | 'software' | 'canvas2d';

/** What relative lengths in a font mean on the page, in CSS pixels. */
export interface FontUnits {
  /** The font sizes of the document's root and of the canvas. */
  rem: number;
  em: number;
  /** Hundredths of the viewport. */
  vw: number;
  vh: number;
}

/** How the stage appears on the page. */
export interface View {
  /** The logical size. */
  width: number;
  height: number;
  /** The canvas's size in device pixels. */
  pixelWidth: number;
  pixelHeight: number;
  /** In a hidden tab, out of view, or without a box. */
  hidden: boolean;
  /** Hidden or not, it has a size and its page is in front, so it may be printed. */
  printable?: boolean;
  /** It is seen in another window while the worker's own page is hidden, which may stop the worker's animation frames. */
  unpaced?: boolean;
  reducedMotion: boolean;
  fontUnits?: FontUnits;
}

/** The renderers that a stage may yet get, best first, and why it gets no better one. */
export interface RendererChoice {
  auto: boolean;
  names: RendererName[];
  faults: string[];
}

export interface StageSetup {
  id: number;
  view: View;
  baseUrl: string;
  /** The page's URL and the policy in its <meta>, for the Referer of the worker's requests. */
  referrer?: { url: string; policy: string };
  /** Packed; see `packColor`. */
  background: number;
  renderers: RendererChoice;
  sampling: 'linear' | 'nearest';
  runsHidden: boolean;
  autoStart: boolean;
  shared: boolean;
}

export interface Stats {
  renderer: RendererName;
  /** Why it is that one. */
  rendererReason: string;
  ticks: number;
  draws: number;
  /** On the stage, counting the items of batches. */
  sprites: number;
  /** Commands dropped because the worker had destroyed their sprite. */
  dropped: number;
  /** Milliseconds that the worker has spent on this stage's commands, ticks and draws. */
  busy: number;
}

/** An answer, or why there is none. */
export type Outcome<Value> = { value: Value; error?: undefined } | { error: WireError };

/** Comes when the worker has room for more. It may hand back the buffers of large columns, to be filled again. */
export type Applied = ArrayBuffer[] | undefined | Promise<void>;

/** What the worker exposes through comlink. */
export interface HostApi<Canvas> {
  /** Gets these features and a renderer ready, while the page still has its canvas. */
  prepare(features: PartName[], renderer: RendererName | 'auto'): Promise<Outcome<RendererChoice>>;
  open(setup: StageSetup, canvas: Canvas): Promise<WireError | undefined>;
  apply(stage: number, words: Float64Array, values: unknown[]): Applied;
  close(stage: number): void;
  ping(): void;
}

/** What the page exposes through comlink. */
export interface PageApi {
  /**
   * The worker speaks first, since a message sent before `serve` runs would be lost. Workers of every version
   * call this, so its first four arguments stay as they are. `sealed` says that it lacks features, and that a
   * policy keeps it from taking them. `constructorNames` are the classes that have a constructor of their own.
   */
  ready(
    token: number,
    classNames: string[],
    canDraw: boolean,
    version?: string,
    sealed?: boolean,
    constructorNames?: string[],
  ): void;
  report(stage: number, notices: Notice[]): void;
  answer(name: keyof PageRequests, args: unknown[]): Promise<Outcome<unknown>>;
  /** The worker is closing, or can no longer be trusted. */
  stopped(error: WireError): void;
}

/** comlink would lose an error's class, code and cause. */
export interface WireError {
  code: ErrorCode;
  message: string;
  stack: string | undefined;
  cause: unknown;
}

declare function structuredClone<Value>(value: Value): Value;

export function errorToWire(thrown: unknown, where: string): WireError {
  const { code, message, stack, cause } = asError(thrown, where);
  const wire = { code, message, stack: (cause as Error | undefined)?.stack ?? stack, cause: undefined };
  try {
    return { ...wire, cause: structuredClone(cause) };
  } catch {
    return wire;
  }
}

export function errorFromWire({ code, message, stack, cause }: WireError): SpriteThreadError {
  const error = new SpriteThreadError(code, message, cause);
  if (stack) error.stack = `${error}\nOn the other thread: ${stack}`;
  return error;
}

export function outcomeOf<Value>(work: Promise<Value>, where: string): Promise<Outcome<Value>> {
  return work.then(
    (value) => ({ value }),
    (error) => ({ error: errorToWire(error, where) }),
  );
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.error) throw errorFromWire(outcome.error);
  return outcome.value;
}

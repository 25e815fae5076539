// The types of version 0.1.0, written out so that they cannot change along with the package.
// `F` is the frame type of a thread, and `S` its sprite type.

type Each<Names extends string, Value> = Record<Names, Value>;
type Some<Names extends string, Value> = Partial<Record<Names, Value>>;
type Pair = readonly [number, number];

export type Color = string | number;
export type Point = Each<'x' | 'y', number>;
export type Off = () => void;

// Props

type ItemNumber = 'x' | 'y' | 'rotation' | 'scaleX' | 'scaleY' | 'alpha';
type LookNumber = 'strokeWidth' | 'cornerRadius' | 'lineHeight' | 'tileX' | 'tileY' | 'tileScale';
export type PlainNumber = ItemNumber | LookNumber | 'skewX' | 'skewY' | 'zIndex' | 'parallax' | 'zoom';
export type Automatic = 'anchorX' | 'anchorY' | 'width' | 'height';
type Numeric = PlainNumber | Automatic | 'wrapWidth';
type LookSwitch = 'visible' | 'flipX' | 'flipY' | 'clip' | 'cache' | 'tiled' | 'fixedSize';
export type Switch = LookSwitch | 'paused' | 'pointerEvents' | 'draggable';

interface Values<F> extends Each<PlainNumber, number>, Each<Switch, boolean> {
  tint: Color;
  fill: Color | null;
  stroke: Color | null;
  shape: string | null;
  text: string | null;
  cursor: string | null;
  font: string;
  wrapWidth: number | null;
  blend: 'normal' | 'add' | 'multiply' | 'screen';
  sampling: 'inherit' | 'linear' | 'nearest';
  textAlign: 'start' | 'end' | 'left' | 'right' | 'center';
  textDirection: 'auto' | 'ltr' | 'rtl';
  hitArea: 'shape' | 'bounds' | 'alpha';
  nineSlice: readonly [number, number, number, number] | null;
  tags: readonly string[];
  particles: Emitter<F> | null;
}
export type Props<F> = Partial<Values<F> & Each<Automatic, number | null> & { image: string | F | null }>;
export type State<F = Frame> = Values<F> & Each<Automatic, number> & { image: F | null };
export type Accessors<F = Frame> = Omit<State<F>, 'image'> & { image: string | F | null };

export type Rates = Some<Numeric, number>;
export type BatchNumbers = Some<ItemNumber | 'anchorX' | 'anchorY', number | ArrayLike<number>>;
export interface BatchProps<F>
  extends BatchNumbers,
    Omit<Props<F>, keyof BatchNumbers | 'image' | 'tint' | 'visible'> {
  image?: string | F | null | readonly (F | null)[];
  tint?: Color | ArrayLike<Color>;
  visible?: boolean | ArrayLike<boolean | number>;
}

export interface Emitter<F>
  extends Some<'burst' | 'every' | 'rate' | 'duration' | 'max' | 'seed' | 'drag', number>,
    Some<'life' | 'radius' | 'speed' | 'angle' | 'gravity' | 'rotation' | 'spin' | 'scale', number | Pair>,
    Some<'scaleOverLife' | 'alphaOverLife', readonly number[]>,
    Some<'colors' | 'colorOverLife', readonly Color[]> {
  area?: Pair;
  images?: readonly F[];
  space?: 'local' | 'parent' | 'world';
  autoDestroy?: boolean;
}

// Actions

type Curve =
  '' | 'Quad' | 'Cubic' | 'Quart' | 'Quint' | 'Sine' | 'Expo' | 'Circ' | 'Back' | 'Elastic' | 'Bounce';
export type Easing = 'linear' | `ease${'In' | 'Out' | 'InOut'}${Curve}` | readonly [...Pair, ...Pair];
export type NumericTargets = Some<Numeric, number | `${'+' | '-'}=${number}`>;
export type TweenTargets = NumericTargets & Some<'tint' | 'fill' | 'stroke', Color>;
export type Keyframe = TweenTargets & { at?: number; easing?: Easing };
export type SpriteReference = { destroyed: boolean } | Each<'$sprite' | '$stage', number>;
export interface PlayOptions extends Some<'fps' | 'speed', number> {
  loop?: boolean | number | 'auto';
  pingPong?: boolean;
  events?: Readonly<Record<number, string>>;
}
export type SpringOptions = Some<'stiffness' | 'damping' | 'mass', number>;
export type AlongOptions = { easing?: Easing; orient?: boolean | number; relative?: boolean };
export type FollowOptions = Some<'lag' | 'offsetX' | 'offsetY' | 'ms', number>;
export type SpawnOptions = { inside?: boolean };

/** Programs keep actions as JSON, and write them by hand. */
export interface ActionFields<Action, F> {
  tween: { to: TweenTargets; ms: number; easing?: Easing };
  wait: { ms: number };
  sequence: { actions: readonly Action[] };
  parallel: { actions: readonly Action[] };
  repeat: { action: Action; times?: number };
  yoyo: { action: Action };
  stagger: { sprites: readonly SpriteReference[]; action: Action; ms: number };
  play: { animation: Animation<F> | readonly F[] } & PlayOptions;
  spring: { to: NumericTargets } & SpringOptions;
  along: { path: string; ms: number } & AlongOptions;
  velocity: { rates: Rates; ms?: number };
  follow: { target: SpriteReference | 'pointer' } & FollowOptions;
  set: { props: Props<F> };
  emit: { name: string; data?: unknown };
  spawn: { props: Props<F>; action?: Action } & SpawnOptions;
  destroy: unknown;
}

export type RunResult = 'finished' | 'cancelled';
export type RunOptions = LoadOptions & { paused?: boolean | undefined };
export interface Run extends Each<'pause' | 'resume' | 'cancel', () => void> {
  duration: number;
  paused: boolean;
  speed: number;
  seek: (ms: number) => void;
}

// Assets

export type Frame = { name: string } & Each<'width' | 'height' | '$frame' | '$worker', number>;
export type Loaded = { $asset: string };
export type Font = Loaded & { family: string };
export type Animation<F> = { frames: readonly F[]; durations?: readonly number[]; plays?: number };
export interface Atlas<F> extends Loaded, Each<'names' | 'animationNames', readonly string[]> {
  frame: (name: string | number) => F;
  animation: (name?: string) => Animation<F>;
}

export type FileSource = string | URL | Blob | ArrayBuffer | ArrayBufferView;
export type ImageSource = FileSource | ImageBitmap | ImageData | OffscreenCanvas;
export type LoadOptions = { signal?: AbortSignal | undefined };
export type LoadProgress = Each<'loaded' | 'total', number>;
export type LoadManyOptions = LoadOptions & { onProgress?: ((progress: LoadProgress) => void) | undefined };
export type GridOptions = LoadOptions &
  Each<'frameWidth' | 'frameHeight', number> &
  Some<'margin' | 'spacing', number | Point>;
export type FontOptions = LoadOptions &
  Some<'weight' | 'style' | 'stretch' | 'unicodeRange' | 'featureSettings', string>;
export type AtlasOptions<Source> = LoadOptions & {
  image?: Source | readonly Source[] | Readonly<Record<string, Source>> | undefined;
};
export type Assets<Asset> = Asset | readonly Asset[] | Readonly<Record<string, Asset>>;

// Events

export type PointerName =
  | `pointer${'down' | 'move' | 'up' | 'cancel' | 'over' | 'out' | 'enter' | 'leave'}`
  | `drag${'' | 'start' | 'end'}`
  | 'click';
export interface Event<S, Data = unknown> {
  type: string;
  target: S | null;
  data: Data;
  stopPropagation: () => void;
}
type Input<S> = Event<S> & Each<`${'alt' | 'ctrl' | 'meta' | 'shift'}Key`, boolean>;
type Place = 'x' | 'y' | `${'client' | 'local' | 'world'}${'X' | 'Y'}`;
type Hit<S> = Input<S> & Each<Place | 'button' | 'buttons', number> & { index: number | undefined };
export type PointerEvent<S> = Hit<S> &
  Each<'pointerId' | 'pressure', number> & { pointerType: string; isPrimary: boolean };
export type WheelEvent<S> = Hit<S> & Each<'deltaX' | 'deltaY' | 'deltaMode', number>;
export type KeyEvent<S> = Input<S> & { key: string; code: string; repeat: boolean };
export interface EventMap<S>
  extends Each<PointerName, PointerEvent<S>>,
    Each<'keydown' | 'keyup', KeyEvent<S>>,
    Each<'particlesend' | 'destroy', Event<S>> {
  wheel: WheelEvent<S>;
}

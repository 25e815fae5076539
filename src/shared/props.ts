import type { Access } from './access.js';
import type { FrameHandle } from './assets.js';
import type { Body, Solid } from './bodies.js';
import type { Color } from './color.js';
import type { Billboard, Line, Mask, Mesh, Shader, Span, Trail } from './drawing/public.js';
import type { Emitter } from './emitter.js';
import type { TilemapReference } from './maps/types.js';
import type { Controls, Rectangle } from './viewport.js';

/** What follows from changing a prop, beyond drawing the sprite again. */
export const enum Effect {
  None = 0,
  /** The sprite's look changes, which a move does not. */
  Look = 1,
  /** Input or collisions must take notice of the sprite. */
  Input = 2,
  /** The value is a colour, and so can be tweened. */
  Color = 4,
  /** It has no part in drawing the sprite itself, which can therefore stay on the short path. */
  Unseen = 8,
  /** The look has a clock, which starts at the write and not when it is first drawn. */
  Timed = 16,
  /** The short path can draw it. */
  Plain = 32,
  /** Its feature can tween it, although it is no number or colour. */
  Mixed = 64,
  /** A value keeps what it leaves out from the one before it. */
  Partial = 128,
}

interface Definition<Value> {
  readonly initial: Value;
  readonly effect: Effect;
  /** Finite numbers from this one up are valid as they are. It is Infinity for a prop that takes no plain number. */
  readonly min: number;
  readonly choices?: readonly string[];
}

export interface Prop extends Definition<unknown> {
  readonly name: PropName;
  readonly index: number;
}

export const MAX = Number.MAX_VALUE;

/** A prop that is none of the kinds below also needs a rule in prop-checks.ts. */
const other = <Value>(initial: NoInfer<Value>, effect: Effect): Definition<Value> => ({
  initial,
  effect,
  min: Infinity,
});

const number = <Value extends number | null = number>(
  initial: NoInfer<Value>,
  effect = Effect.None,
  min = -MAX,
): Definition<Value> => ({ initial, effect, min });

const flag = (initial: boolean, effect = Effect.None): Definition<boolean> => other(initial, effect);

const color = <Value extends Color | null>(initial: NoInfer<Value>, effect: Effect): Definition<Value> =>
  other(initial, effect | Effect.Color);

const string = <Value extends string | null>(initial: NoInfer<Value>, effect: Effect): Definition<Value> =>
  other(initial, effect);

const choice = <const Value extends string>(effect: Effect, ...choices: Value[]): Definition<Value> => ({
  ...other<Value>(choices[0], effect),
  choices,
});

export const isFrame = (value: unknown): value is FrameHandle =>
  typeof (value as FrameHandle | undefined)?.$frame === 'number';

/** The indices of the first props: those that every node holds itself, and that each item of a batch has. */
export const enum Column {
  X,
  Y,
  Rotation,
  ScaleX,
  ScaleY,
  Alpha,
  AnchorX,
  AnchorY,
  Image,
  Tint,
  Visible,
  FirstExtra,
}

/** The props that are also properties of a `Sprite`. Where the initial value is null, null brings the default back. */
const named = {
  x: number(0),
  y: number(0),
  /** Radians, clockwise. */
  rotation: number(0),
  scaleX: number(1),
  scaleY: number(1),
  alpha: number(1),
  /** The point that `x` and `y` place, as a fraction of the width. By default the frame's pivot, or 0. */
  anchorX: number<number | null>(null, Effect.Look),
  anchorY: number<number | null>(null, Effect.Look),
  /** A frame, or the URL of an image. */
  image: other<FrameHandle | string | null>(null, Effect.Look),
  /** Multiplies the colours of the sprite's own look. */
  tint: color<Color>(0xffffff, Effect.None),
  visible: flag(true),
  /** Stretches the sprite's own look, not its children. By default the look's own width. */
  width: number<number | null>(null, Effect.Look | Effect.Plain, 0),
  height: number<number | null>(null, Effect.Look | Effect.Plain, 0),
  /** Radians, as in CSS. */
  skewX: number(0),
  skewY: number(0),
  /** Mirrors the sprite's own look within its rectangle. */
  flipX: flag(false, Effect.Look | Effect.Plain),
  flipY: flag(false, Effect.Look | Effect.Plain),
  zIndex: number(0, Effect.Unseen),
  /** Cuts children, and their hits, to the sprite's rectangle. */
  clip: flag(false, Effect.Look),
  /** Composites the subtree into a buffer of its own, again only when something inside changes. */
  cache: flag(false, Effect.Look),
  /** Holds the actions, runs and timers of the sprite and its descendants. */
  paused: flag(false),
  blend: choice(Effect.Plain, 'normal', 'add', 'multiply', 'screen'),
  /** `'nearest'` keeps pixel art crisp. */
  sampling: choice(Effect.Look, 'inherit', 'linear', 'nearest'),

  /** `'rect'`, `'ellipse'` or SVG path data. */
  shape: other<string | null>(null, Effect.Look),
  fill: color<Color | null>(null, Effect.Look),
  stroke: color<Color | null>(null, Effect.Look),
  strokeWidth: number(1, Effect.Look, 0),
  cornerRadius: number(0, Effect.Look, 0),
  text: string<string | null>(null, Effect.Look),
  /** The CSS shorthand. */
  font: string<string>('16px sans-serif', Effect.Look),
  textAlign: choice(Effect.Look, 'start', 'center', 'end', 'left', 'right'),
  textDirection: choice(Effect.Look, 'auto', 'ltr', 'rtl'),
  wrapWidth: number<number | null>(null, Effect.Look, 0),
  /** A multiple of the font's size. */
  lineHeight: number(1.2, Effect.Look, 0),
  /** Repeats the image over `width` and `height`, shifted by `tileX` and `tileY`. */
  tiled: flag(false, Effect.Look),
  tileX: number(0, Effect.Look),
  tileY: number(0, Effect.Look),
  tileScale: number(1, Effect.Look, 1e-6),
  /** The borders of the image that do not stretch. */
  nineSlice: other<readonly [left: number, top: number, right: number, bottom: number] | null>(
    null,
    Effect.Look,
  ),
  particles: other<Emitter | null>(null, Effect.Look | Effect.Timed),

  /** False lets the pointer through the sprite and its descendants. */
  pointerEvents: flag(true, Effect.Unseen),
  /** A CSS cursor, shown over the sprite and its descendants. */
  cursor: string<string | null>(null, Effect.Input | Effect.Unseen),
  draggable: flag(false, Effect.Input | Effect.Unseen),
  /** What the pointer hits: the shape if there is one, the whole rectangle, or the image's visible pixels. */
  hitArea: choice(Effect.Unseen, 'shape', 'bounds', 'alpha'),
  /** The groups that the sprite is in, for overlap queries and collisions. */
  tags: other<readonly string[]>(Object.freeze([]), Effect.Input | Effect.Unseen),
  /** For a child of the stage, how much it follows the camera: 0 is fixed to the screen. */
  parallax: number(1),
  /** Keeps the sprite's size on screen when the camera zooms. */
  fixedSize: flag(false),
  /** For the camera. */
  zoom: number(1, Effect.None, 1e-6),
};

/** These are reached only through `set`, `get` and actions, since users' subclasses have fields of such names. */
const unnamed = {
  /** A CSS filter list, for the sprite with its descendants. */
  filter: string<string | null>(null, Effect.Mixed),
  mask: other<Mask | null>(null, Effect.Look),
  /** A GLSL function over the flattened sprite. Only `webgl2` draws it. */
  shader: other<Shader | null>(null, Effect.Mixed | Effect.Partial),
  /** Drawn with `stroke` and `strokeWidth`. */
  line: other<Line | null>(null, Effect.Look),
  /** How much of a line or an outline shows, from 0 to 1. */
  drawn: number(1, Effect.Look, 0),
  dashOffset: number(0, Effect.Look),
  trail: other<Trail | null>(null, Effect.Look),
  /** Triangles over `image`. */
  mesh: other<Mesh | null>(null, Effect.Look | Effect.Partial),
  /** Rich text, in place of `text`. */
  spans: other<readonly Span[] | null>(null, Effect.Look),
  letterSpacing: number(0, Effect.Look),
  /** Ends a longer text with an ellipsis. */
  maxLines: number<number | null>(null, Effect.Look, 1),
  /** Upright and of one size on the stage. */
  billboard: other<Billboard | null>(null, Effect.None),
  /** For the camera: how the user may move it. True is `pan`, `wheel`, `pinch` and `keys`. */
  controls: other<Controls | boolean | null>(null, Effect.Unseen),
  /** For the camera: the rectangle of the world that the view stays in. */
  limits: other<Readonly<Rectangle> | null>(null, Effect.Unseen),
  /** Puts the sprite in the page's accessibility tree. */
  access: other<Access | null>(null, Effect.Input | Effect.Unseen),
  /** A map, or one of its layers. */
  tilemap: other<TilemapReference | null>(null, Effect.Look | Effect.Timed),
  /** Keeps each child's `zIndex` equal to its `y`, and draws the tiles of a `tilemap` in among the children. */
  sortByY: flag(false, Effect.Look),
  /** Stops bodies: the sprite's rectangle, or the tiles of its `tilemap`. */
  solid: other<Solid | boolean | null>(null, Effect.Unseen),
  /** A box that the worker moves, and that solids stop. */
  body: other<Body | null>(null, Effect.Unseen | Effect.Partial),
};

const table = { ...named, ...unnamed };

type Table = typeof table;
type Automatic = 'anchorX' | 'anchorY' | 'width' | 'height';

export type PropName = keyof Table;
export type UnnamedProp = keyof typeof unnamed;
export type PropValues = { -readonly [Name in keyof Table]: Table[Name]['initial'] };
/** What `add`, `set` and constructors take. */
export type Props = Partial<PropValues>;
/** What `get` gives: the props, with sizes and anchors worked out. Those that `Sprite` does not name only if set. */
export type SpriteState = Omit<PropValues, Automatic | UnnamedProp | 'image'> &
  Partial<Pick<PropValues, UnnamedProp>> &
  Record<Automatic, number> & { image: FrameHandle | null };
export type NumericProp = { [Name in PropName]: number extends PropValues[Name] ? Name : never }[PropName] &
  Exclude<PropName, ColorProp>;
export type ColorProp = 'tint' | 'fill' | 'stroke';

export const PROPS: readonly Prop[] = Object.entries(table).map(([name, entry], index) => ({
  ...entry,
  name: name as PropName,
  index,
}));

export const NAMED_PROP_COUNT = Object.keys(named).length;

export const PROPS_BY_NAME = new Map<string, Prop>(PROPS.map((prop) => [prop.name, prop]));

/** For a name that has been checked. */
export const propOf = (name: string): Prop => PROPS_BY_NAME.get(name) as Prop;

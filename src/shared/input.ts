import type { ContactEvent } from './bodies.js';
import type { SpriteEvent } from './events.js';
import type { BoxSelectEvent } from './viewport.js';

interface Modifiers {
  readonly altKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly shiftKey: boolean;
}

/** The fields that the DOM's events also have mean the same here. */
interface PositionFields extends Modifiers {
  /** On the stage. */
  readonly x: number;
  readonly y: number;
  readonly clientX: number;
  readonly clientY: number;
  readonly button: number;
  readonly buttons: number;
}

export interface PointerFields extends PositionFields {
  readonly pointerId: number;
  readonly pointerType: string;
  readonly isPrimary: boolean;
  readonly pressure: number;
}

interface WheelFields extends PositionFields {
  readonly deltaX: number;
  readonly deltaY: number;
  readonly deltaMode: number;
}

interface KeyFields extends Modifiers {
  readonly key: string;
  readonly code: string;
  readonly repeat: boolean;
}

/** The buttons of the standard mapping. `a`, `b`, `x` and `y` are the bottom, right, left and top one of the four. */
export type GamepadButtonName =
  | 'a'
  | 'b'
  | 'x'
  | 'y'
  | `${'left' | 'right'}${'Bumper' | 'Trigger' | 'Stick'}`
  | 'select'
  | 'start'
  | 'up'
  | 'down'
  | 'left'
  | 'right'
  | 'home';

interface GamepadFacts {
  /** What the browser calls the pad. */
  readonly id: string;
  /** Whether the browser knows its layout. If not, the names of its buttons and sticks may not fit. */
  readonly standard: boolean;
  /** From -1 to 1, rightwards and downwards, and 0 in the dead zone. */
  readonly leftX: number;
  readonly leftY: number;
  readonly rightX: number;
  readonly rightY: number;
}

interface GamepadFields extends GamepadFacts {
  /** The pad's index. */
  readonly pad: number;
  /** From 0 to 1. */
  readonly leftTrigger: number;
  readonly rightTrigger: number;
}

export interface GamepadState extends GamepadFacts {
  /** A bit for each button that is down. */
  readonly held: number;
  readonly values: readonly number[];
}

interface HitFields {
  /** In the space of the target, or of the batch's item, measured from its anchor. */
  readonly localX: number;
  readonly localY: number;
  /** In the world that the camera looks at. */
  readonly worldX: number;
  readonly worldY: number;
  /** Which item, if the target is a batch. */
  readonly index: number | undefined;
}

export interface SpritePointerEvent<Target> extends SpriteEvent<Target>, PointerFields, HitFields {}
export interface SpriteWheelEvent<Target> extends SpriteEvent<Target>, WheelFields, HitFields {}
export interface SpriteKeyEvent<Target> extends SpriteEvent<Target>, KeyFields {}
export interface SpriteGamepadEvent<Target> extends SpriteEvent<Target>, GamepadFields {}
export interface SpriteGamepadButtonEvent<Target> extends SpriteGamepadEvent<Target> {
  readonly button: GamepadButtonName;
  /** How far it is pressed, from 0 to 1. */
  readonly value: number;
}

/** The events that the engine raises, by name. */
export interface EventMap<Target> {
  pointerdown: SpritePointerEvent<Target>;
  pointermove: SpritePointerEvent<Target>;
  pointerup: SpritePointerEvent<Target>;
  pointercancel: SpritePointerEvent<Target>;
  pointerover: SpritePointerEvent<Target>;
  pointerout: SpritePointerEvent<Target>;
  /** Does not bubble. */
  pointerenter: SpritePointerEvent<Target>;
  /** Does not bubble. */
  pointerleave: SpritePointerEvent<Target>;
  click: SpritePointerEvent<Target>;
  /** Follows the second `click` of a double click or a double tap. */
  dblclick: SpritePointerEvent<Target>;
  /** A right click or a long press. `capture.contextMenu` keeps the browser's own menu away. */
  contextmenu: SpritePointerEvent<Target>;
  dragstart: SpritePointerEvent<Target>;
  drag: SpritePointerEvent<Target>;
  dragend: SpritePointerEvent<Target>;
  wheel: SpriteWheelEvent<Target>;
  /** Heard by the stage and by every sprite on it that listens. */
  keydown: SpriteKeyEvent<Target>;
  keyup: SpriteKeyEvent<Target>;
  /** Heard like keys. */
  gamepadconnected: SpriteGamepadEvent<Target>;
  gamepaddisconnected: SpriteGamepadEvent<Target>;
  gamepaddown: SpriteGamepadButtonEvent<Target>;
  gamepadup: SpriteGamepadButtonEvent<Target>;
  /** A stick has moved, or an analogue button has without a press or a release. */
  gamepadmove: SpriteGamepadEvent<Target>;
  /** On the stage: the user has drawn a box with the camera's `controls.select`. */
  boxselect: BoxSelectEvent<Target>;
  /** A sprite with `access` has taken the keyboard's focus. Unlike the DOM's, this and `blur` bubble. */
  focus: SpriteEvent<Target>;
  blur: SpriteEvent<Target>;
  /** A body has begun to touch a solid. The solid hears of it too, and that one does not bubble. */
  contact: ContactEvent<Target>;
  /** An emitter has stopped and its last particle has died. */
  particlesend: SpriteEvent<Target>;
  destroy: SpriteEvent<Target>;
}

/** @internal The kinds of input that the page forwards only on demand. */
export const enum Kind {
  Move = 1,
  Press = 2,
  Wheel = 4,
  Key = 8,
  Menu = 16,
  /** No input of its own: a sprite can be dragged, so the browser must begin no drag. */
  Drag = 32,
  /** Nor are these five. The camera's controls use these gestures, so the page must not. */
  Swipe = 64,
  Pinch = 128,
  WheelZoom = 256,
  WheelPan = 512,
  Steering = 1024,
  Claims = Swipe | Pinch | WheelZoom | WheelPan | Steering,
  /** Nor is this: a sprite has `access`, so the page needs a mirror. */
  Access = 2048,
  Gamepad = 4096,
  Pointer = Move | Press,
  /** These have no position, so all that listen hear them. */
  Broadcast = Key | Gamepad,
}

/** @internal Which of the camera's gestures a turn of the wheel can be. Browsers tell of a trackpad's pinch with Ctrl. */
export const wheelKindOf = ({ ctrlKey, deltaY }: Pick<WheelFields, 'ctrlKey' | 'deltaY'>): number =>
  ctrlKey ? Kind.Pinch : deltaY ? Kind.WheelZoom | Kind.WheelPan : Kind.WheelPan;

// A finger hovers from its press to its release, so whatever follows moves needs presses too.
const KINDS = new Map(
  (
    [
      [Kind.Press, 'pointerdown pointerup pointercancel click dblclick'],
      [Kind.Press | Kind.Menu, 'contextmenu'],
      [Kind.Pointer, 'pointermove pointerover pointerout pointerenter pointerleave dragstart drag dragend'],
      [Kind.Wheel, 'wheel'],
      [Kind.Key, 'keydown keyup'],
      [Kind.Gamepad, 'gamepadconnected gamepaddisconnected gamepaddown gamepadup gamepadmove'],
    ] as const
  ).flatMap(([kinds, types]) => types.split(' ').map((type) => [type, kinds] as const)),
);

/** @internal The types of event that come from input. */
export const INPUT_TYPES: readonly string[] = [...KINDS.keys()];

/** @internal The kinds of input that it takes to raise events of a type. */
export const kindsFor = (type: string): number => KINDS.get(type) ?? 0;

/** @internal How many CSS pixels a press may wander and still be a click, unless the options say. */
export const MOUSE_SLOP = 4;
/** @internal */
export const TOUCH_SLOP = 10;

/** What the page knows of an input beyond its event's fields. */
export interface InputNotes {
  /** The pointer has travelled far enough since its press to begin a drag. */
  readonly pulled?: boolean;
  /** It has travelled too far for the press to be a click. */
  readonly swiped?: boolean;
  /** The pointer is over the page and not the stage, so it hits nothing. */
  readonly away?: boolean;
  /** It raises no event of its type, and only tells where a pointer is or whether a key is down. */
  readonly silent?: boolean;
  /** The key is one for the camera's controls, and the canvas has the focus. */
  readonly steers?: boolean;
}

/** A DOM event as the page forwards it. It has only the fields of its type. */
export interface Input extends InputNotes {
  readonly type: string;
  /** When it happened, by the page's clock. */
  readonly time?: number;
  readonly fields: PointerFields & WheelFields & KeyFields & GamepadFields;
  /** The state that it leaves its gamepad in; null once that is disconnected. */
  readonly gamepad?: GamepadState | null;
}

/** What the worker keeps the page told of. */
export interface InputState {
  readonly kinds: number;
  /** When the worker found that it wanted these kinds, by `Date.now()`. */
  readonly since: number;
  readonly cursor: string;
}

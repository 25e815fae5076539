import type { Animation, FrameHandle, Signal } from '../assets.js';
import type { Color } from '../color.js';
import type { Shader } from '../drawing/shader.js';
import type { ColorProp, NumericProp, Props } from '../props.js';
import type { SpriteReference } from '../sprite-reference.js';
import type { Rectangle } from '../viewport.js';

type Curve = 'Quad' | 'Cubic' | 'Quart' | 'Quint' | 'Sine' | 'Expo' | 'Circ' | 'Back' | 'Elastic' | 'Bounce';

/** A name, where the curve is `Quad` if left out, or the control points of a cubic Bézier as in CSS. */
export type Easing =
  | 'linear'
  | `ease${'In' | 'Out' | 'InOut'}${Curve | ''}`
  | readonly [x1: number, y1: number, x2: number, y2: number];

/** Where numeric props go: to a number, or by `'+=10'` or `'-=10'` from wherever they are at the start. */
export type NumericTargets = { readonly [Name in NumericProp]?: number | `${'+' | '-'}=${number}` };
export type TweenTargets = NumericTargets & { readonly [Name in ColorProp]?: Color } & {
  readonly filter?: string;
  readonly shader?: Shader;
};
export type Rates = { readonly [Name in NumericProp]?: number };

/** `at` is a fraction of the whole duration, and `easing` shapes the way to this keyframe. */
export type Keyframe = TweenTargets & { readonly at?: number; readonly easing?: Easing };

export type { SpriteReference };

export interface PlayOptions {
  /** Replaces the animation's own timing. Without either, 12 frames play in a second. */
  readonly fps?: number;
  /** Multiplies the pace. */
  readonly speed?: number;
  /** True is endless, a number counts the plays, and `'auto'` plays as often as the file asks. */
  readonly loop?: boolean | number | 'auto';
  /** One play goes to the last frame and back. */
  readonly pingPong?: boolean;
  /** The event to emit as a frame appears, by the frame's index. */
  readonly events?: Readonly<Record<number, string>>;
}

export interface SpringOptions {
  /** By default 170. */
  readonly stiffness?: number;
  /** By default 26, which barely overshoots. */
  readonly damping?: number;
  /** By default 1. */
  readonly mass?: number;
}

export interface AlongOptions {
  readonly easing?: Easing;
  /** Turns the sprite's x axis along the path. A number does so too, and is added to the rotation. */
  readonly orient?: boolean | number;
  /** Shifts the path so that it starts where the sprite is. */
  readonly relative?: boolean;
}

export interface FollowOptions {
  /** How many milliseconds it trails behind a target that moves steadily. By default 0. */
  readonly lag?: number;
  readonly offsetX?: number;
  readonly offsetY?: number;
  /** By default it never ends. */
  readonly ms?: number;
}

export interface FitOptions {
  /** The room to leave on each side, in units of the stage. By default 0. */
  readonly padding?: number;
  /** By default `'easeInOut'`. */
  readonly easing?: Easing;
}

export interface SpawnOptions {
  /** Makes the new sprite a child of the one that spawns it, not a sibling. */
  readonly inside?: boolean;
}

export interface ActionFields {
  tween: { to: TweenTargets; ms: number; easing?: Easing };
  wait: { ms: number };
  sequence: { actions: readonly Action[] };
  parallel: { actions: readonly Action[] };
  repeat: { action: Action; times?: number };
  yoyo: { action: Action };
  stagger: { sprites: readonly SpriteReference[]; action: Action; ms: number };
  play: { animation: Animation<FrameHandle> | readonly FrameHandle[] } & PlayOptions;
  spring: { to: NumericTargets } & SpringOptions;
  along: { path: string; ms: number } & AlongOptions;
  velocity: { rates: Rates; ms?: number };
  follow: { target: SpriteReference | 'pointer' } & FollowOptions;
  fit: { subject: readonly SpriteReference[] | Readonly<Rectangle>; ms: number } & FitOptions;
  set: { props: Props };
  emit: { name: string; data?: unknown };
  spawn: { props: Props; action?: Action } & SpawnOptions;
  destroy: unknown;
}

export type ActionOf<Type extends keyof ActionFields> = { readonly type: Type } & Readonly<
  ActionFields[Type]
>;

/** Something for a sprite to do, as plain data that survives JSON. */
export type Action = { [Type in keyof ActionFields]: ActionOf<Type> }[keyof ActionFields];

export type RunResult = 'finished' | 'cancelled';

export interface RunOptions {
  /** Cancels the run. */
  signal?: Signal | undefined;
  /** Nothing happens until `resume` or `seek`. */
  paused?: boolean | undefined;
}

/** An action in progress. Once it has ended, its methods do nothing. */
export interface Run extends Promise<RunResult> {
  /** In milliseconds at speed 1; Infinity if it is endless. */
  readonly duration: number;
  readonly paused: boolean;
  /** Multiplies the run's time. */
  speed: number;
  pause(): void;
  resume(): void;
  /** Jumps forwards or backwards to a time, without emitting, spawning or destroying on the way. */
  seek(ms: number): void;
  /** Leaves the props as they are. */
  cancel(): void;
}

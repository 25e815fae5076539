import type { Animation, FrameHandle, Signal } from '../assets.js';
import type { Color } from '../color.js';
import type { Shader } from '../drawing/shader.js';
import type { ColorProp, NumericProp, Props } from '../props.js';
import type { SpriteReference } from '../sprite-reference.js';
import type { Rectangle } from '../viewport.js';

type Curve = 'Quad' | 'Cubic' | 'Quart' | 'Quint' | 'Sine' | 'Expo' | 'Circ' | 'Back' | 'Elastic' | 'Bounce';

/**
 * A name, where the curve is `Quad` if left out; the control points of a cubic Bézier as in CSS; or CSS's `steps()`
 * or `linear()`.
 */
export type Easing =
  | 'linear'
  | `ease${'In' | 'Out' | 'InOut'}${Curve | ''}`
  | `step-${'start' | 'end'}`
  | `${'steps' | 'linear'}(${string})`
  | readonly [x1: number, y1: number, x2: number, y2: number];

/** Where numeric props go: to a number, or by `'+=10'` or `'-=10'` from wherever they are at the start. */
export type NumericTarget = number | `${'+' | '-'}=${number}`;
export type NumericTargets = { readonly [Name in NumericProp]?: NumericTarget };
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

/** With no decimals unless these ask for some. */
export interface CountOptions extends Intl.NumberFormatOptions {
  /** By default the browser's. */
  readonly locale?: string | readonly string[];
  readonly easing?: Easing;
}

export interface TimelineStep {
  /** By default the sprite that runs the timeline. */
  readonly target?: SpriteReference | readonly SpriteReference[];
  /** Without one, the step only marks a time. */
  readonly action?: Action;
  /**
   * When it starts, if not as the step before ends: a time, an earlier label, or `'<'` for the start of the step
   * before. `'+=ms'` or `'-=ms'` shifts it, alone or after either of the last two.
   */
  readonly at?: number | string;
  /** Names the step's start, for `at` and `seek`. */
  readonly label?: string;
  /** With a list of targets, how long after each the next one starts. */
  readonly stagger?: number;
}

/** A step once `timeline` has worked out when it starts. */
export interface TimedStep {
  readonly target?: SpriteReference;
  readonly action: Action;
  readonly at: number;
  readonly label?: string;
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
  from: { values: TweenTargets; ms: number; easing?: Easing };
  turn: { rotation: number; ms: number; easing?: Easing };
  shake: { pixels: number; ms: number };
  count: { from: number; to: number; ms: number; options?: CountOptions };
  field: { name: string; to: NumericTarget; ms: number; easing?: Easing };
  timeline: { steps: readonly TimedStep[] };
}

export type ActionOf<Type extends keyof ActionFields> = { readonly type: Type } & Readonly<
  ActionFields[Type]
>;

/** Something for a sprite to do, as plain data that survives JSON. */
export type Action = { [Type in keyof ActionFields]: ActionOf<Type> }[keyof ActionFields];

export type RunResult = 'finished' | 'cancelled';

export type RunEnd = [result: RunResult, time: number];

export interface RunOptions {
  /** Cancels the run. */
  signal?: Signal | undefined;
  /** Nothing happens until `resume` or `seek`. */
  paused?: boolean | undefined;
  /** It can be sought and reversed after its end, until it is cancelled. */
  keep?: boolean | undefined;
  /** When a write or a newer run takes one of its props, it is cancelled, or with `'yield'` loses only that prop. */
  onConflict?: 'cancel' | 'yield' | undefined;
  /** What it changes of numbers is added to whatever else moves them, so it contests none. */
  additive?: boolean | undefined;
  /** It plays under reduced motion too. */
  essential?: boolean | undefined;
}

/** The options that the worker needs for as long as the run lasts. */
export type RunSettings = Omit<RunOptions, 'signal' | 'paused'>;

export interface GlideOptions {
  /** Starts when the glides before it end, so that the sprite passes through every sample. */
  queue?: boolean | undefined;
}

/** An action in progress. Once it has ended, its methods do nothing, unless it is kept. */
export interface Run extends Promise<RunResult> {
  /** In milliseconds at speed 1; Infinity if it is endless. */
  readonly duration: number;
  readonly paused: boolean;
  /** Multiplies the run's time. */
  speed: number;
  /** Whether its time goes backwards. Then it finishes at its start, and emits, spawns and destroys nothing. */
  reversed: boolean;
  pause(): void;
  resume(): void;
  /** Turns it round, and resumes it. */
  reverse(): void;
  /** Jumps forwards or backwards to a time or a label, without emitting, spawning or destroying on the way. */
  seek(to: number | string): void;
  /** How far it has come, after all earlier commands; or where it ended. */
  time(): Promise<number>;
  /** Leaves the props as they are. */
  cancel(): void;
}

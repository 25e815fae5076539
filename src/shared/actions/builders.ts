import type { Animation, FrameHandle } from '../assets.js';
import { invalid } from '../errors.js';
import type { Props } from '../props.js';
import type {
  Action,
  AlongOptions,
  CountOptions,
  Easing,
  FollowOptions,
  Keyframe,
  NumericTarget,
  NumericTargets,
  PlayOptions,
  Rates,
  SpawnOptions,
  SpringOptions,
  SpriteReference,
  TweenTargets,
} from './types.js';

/** Moves numbers and colours from what they are when it begins. */
export function tween(to: TweenTargets, ms: number, easing: Easing = 'linear'): Action {
  return { type: 'tween', to, ms, easing };
}

/** Moves props from these values, which show as soon as the run starts, to the sprite's own. */
export function from(values: TweenTargets, ms: number, easing: Easing = 'linear'): Action {
  return { type: 'from', values, ms, easing };
}

/** Rotates to an angle, the short way round. */
export function turn(rotation: number, ms: number, easing: Easing = 'linear'): Action {
  return { type: 'turn', rotation, ms, easing };
}

/** Adds a fading tremor to whatever else moves the sprite, and leaves nothing behind. */
export function shake(pixels: number, ms: number): Action {
  return { type: 'shake', pixels, ms };
}

/** Writes the numbers from one to another as `text`. */
export function count(from: number, to: number, ms: number, options?: CountOptions): Action {
  return { type: 'count', from, to, ms, ...(options !== undefined && { options }) };
}

/** Tweens a number that the sprite's class declares. */
export function field(name: string, to: NumericTarget, ms: number, easing: Easing = 'linear'): Action {
  return { type: 'field', name, to, ms, easing };
}

export function wait(ms: number): Action {
  return { type: 'wait', ms };
}

export function sequence(...actions: Action[]): Action {
  return { type: 'sequence', actions };
}

/** Ends when the longest does. */
export function parallel(...actions: Action[]): Action {
  return { type: 'parallel', actions };
}

/** Each round goes on from where the last one ended. Without `times` it is endless. */
export function repeat(action: Action, times = Infinity): Action {
  return { type: 'repeat', action, ...(times !== Infinity && { times }) };
}

/** Plays the action, then plays it backwards. */
export function yoyo(action: Action): Action {
  return { type: 'yoyo', action };
}

/** Plays the action on each of the sprites, each `ms` after the one before. */
export function stagger(sprites: readonly SpriteReference[], action: Action, ms: number): Action {
  return { type: 'stagger', sprites, action, ms };
}

/** Shows the frames in turn, once unless told to loop. */
export function play(
  animation: Animation<FrameHandle> | readonly FrameHandle[],
  options?: PlayOptions,
): Action {
  return { ...options, type: 'play', animation };
}

/** Passes through the keyframes, evenly spaced unless they say when. Each prop minds only those that name it. */
export function keyframes(frames: readonly Keyframe[], ms: number, easing?: Easing): Action {
  if (!Array.isArray(frames)) invalid('Keyframes', 'an array', frames, 'invalid-action');
  const lanes = new Map<string, { reached: number; tweens: Action[] }>();
  let latest = 0;
  frames.forEach((frame: Keyframe, index) => {
    if (Object(frame) !== frame) invalid('A keyframe', 'an object', frame, 'invalid-action');
    const { at = frames.length > 1 ? index / (frames.length - 1) : 1, easing: own = easing, ...to } = frame;
    if (!(at >= latest && at <= 1)) invalid("A keyframe's at", `from ${latest} to 1`, at, 'invalid-action');
    latest = at;
    for (const [name, value] of Object.entries(to)) {
      if (value === undefined) continue;
      const { reached = 0, tweens = [] } = lanes.get(name) ?? {};
      tweens.push(tween({ [name]: value }, at * ms - reached, own));
      lanes.set(name, { reached: at * ms, tweens });
    }
  });
  return parallel(wait(ms), ...[...lanes.values()].map(({ tweens }) => sequence(...tweens)));
}

/** Pulls props to their targets. It keeps the velocity of a spring or `velocity` that it takes over from. */
export function spring(to: NumericTargets, options?: SpringOptions): Action {
  return { ...options, type: 'spring', to };
}

/** Moves along SVG path data, at an even pace unless eased. */
export function along(path: string, ms: number, options?: AlongOptions): Action {
  return { ...options, type: 'along', path, ms };
}

/** Changes props by so much in each second. Without `ms` it is endless. */
export function velocity(rates: Rates, ms = Infinity): Action {
  return { type: 'velocity', rates, ...(ms !== Infinity && { ms }) };
}

/** Keeps `x` and `y` on another sprite, under any parent, or on the pointer. */
export function follow(target: SpriteReference | 'pointer', options?: FollowOptions): Action {
  return { ...options, type: 'follow', target };
}

export function set(props: Props): Action {
  return { type: 'set', props };
}

export function emit(name: string, data?: unknown): Action {
  return { type: 'emit', name, ...(data !== undefined && { data }) };
}

/** Adds a sibling, with `x` and `y` counted from this sprite, and runs `action` on it. */
export function spawn(props: Props, action?: Action, options?: SpawnOptions): Action {
  return { ...options, type: 'spawn', props, ...(action !== undefined && { action }) };
}

export function destroy(): Action {
  return { type: 'destroy' };
}

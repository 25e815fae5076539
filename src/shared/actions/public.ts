export * from './builders.js';
export { fit } from './fit.js';
export type {
  Action,
  AlongOptions,
  Easing,
  FitOptions,
  FollowOptions,
  Keyframe,
  PlayOptions,
  Run,
  RunOptions,
  RunResult,
  SpawnOptions,
  SpringOptions,
  TweenTargets,
} from './types.js';

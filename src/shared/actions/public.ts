export * from './builders.js';
export { fit } from './fit.js';
export { timeline } from './timeline.js';
export type {
  Action,
  AlongOptions,
  CountOptions,
  Easing,
  FitOptions,
  FollowOptions,
  GlideOptions,
  Keyframe,
  PlayOptions,
  Run,
  RunOptions,
  RunResult,
  SpawnOptions,
  SpringOptions,
  TimelineStep,
  TweenTargets,
} from './types.js';

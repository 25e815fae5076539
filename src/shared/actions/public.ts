export * from './builders.js';
export type {
  Action,
  AlongOptions,
  Easing,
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

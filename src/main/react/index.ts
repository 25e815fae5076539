export type { SpriteProps, Transition } from './props.js';
export { Sprite } from './sprite.js';
export { Stage, type StageProps } from './stage.js';
export { type UseStageOptions, type UseStageResult, useStage } from './use-stage.js';

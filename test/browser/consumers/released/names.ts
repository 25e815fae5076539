// The released names that both the compiler and the run-time check need.

type Words<Text> = Text extends `${infer Word} ${infer Rest}` ? Word | Words<Rest> : Text;

const words = <Line extends string>(...lines: Line[]) => lines.join(' ').split(' ') as Words<Line>[];

const COMMON = words(
  'SpriteThreadError along destroy emit follow keyframes parallel play repeat sequence set spawn spring',
  'stagger tween velocity wait yoyo',
);

export const EXPORTS = {
  spritethread: [...COMMON, 'createStage'],
  'spritethread/worker': [...COMMON, 'Sprite', 'createScene', 'serve'],
  'spritethread/element': ['SpriteStageElement'],
  'spritethread/react': ['useStage'],
};

/** Every other name belongs to users' subclasses, so this list never grows. */
export const SPRITE_NAMES = words(
  'x y rotation scaleX scaleY alpha anchorX anchorY image tint visible width height skewX skewY flipX flipY',
  'zIndex clip cache paused blend sampling shape fill stroke strokeWidth cornerRadius text font textAlign',
  'textDirection wrapWidth lineHeight tiled tileX tileY tileScale nineSlice particles pointerEvents cursor',
  'draggable hitArea tags parallax fixedSize zoom',
  'action onEnter onLeave transform paint parent stage children destroyed set get add addBatch remove',
  'destroy run glide after every on emit invalidate toStage toLocal overlaps overlapping toJSON',
);

export const ATTRIBUTES = words(
  'src image frame-width frame-height margin spacing animation frame fps speed loop ping-pong',
  'width height fit background pixel-ratio renderer sampling when-hidden reduced-motion label paused',
);

export const ERROR_CODES = words(
  'invalid-value invalid-action unknown-prop unknown-class unknown-method unknown-frame unknown-animation',
  'foreign-handle destroyed cycle not-stopped not-on-stage load-failed bad-image bad-atlas bad-font',
  'unloaded aborted canvas-spent canvas-in-use unsupported worker-blocked worker-failed',
  'worker-unresponsive overloaded limit-exceeded script-error',
);

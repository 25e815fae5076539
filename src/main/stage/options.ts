import { checkIsObject } from '../../shared/checks.js';
import { type Color, isColor } from '../../shared/color.js';
import { invalid, show, unknown } from '../../shared/errors.js';
import type { FeatureName } from '../../shared/features.js';
import { FEATURE_NAMES } from '../../shared/features.js';
import type { RendererName } from '../../shared/protocol.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';

export interface StageOptions {
  /** The scene's logical size. By default it follows the element. */
  width?: number;
  height?: number;
  /** How a scene of a fixed logical size fills its element. */
  fit?: 'none' | 'contain' | 'cover' | 'fill';
  /** Transparent by default. */
  background?: Color;
  /** The screen's by default. */
  pixelRatio?: number;
  renderer?: 'auto' | RendererName;
  /** `'nearest'` keeps pixel art crisp, for every sprite that does not say otherwise. */
  sampling?: 'linear' | 'nearest';
  autoStart?: boolean;
  /**
   * What to fetch before the stage is ready, rather than at its first use. By default, whatever can be used with
   * nothing to await. A list adds to that.
   */
  preload?: 'all' | 'none' | readonly FeatureName[];
  /** Starts a worker of your own, which calls `serve`. */
  worker?: () => Worker;
  /** Stages that set this and have the same `worker` function live in one worker, and share its images. */
  share?: boolean;
  /** Ends a worker that answers nothing for this many milliseconds. */
  timeout?: number;
  /** Aborting it rejects `createStage`, or destroys the stage. */
  signal?: AbortSignal;
  /** Whether time passes in a hidden tab or out of view. */
  whenHidden?: 'pause' | 'run';
  /** `'auto'` follows `prefers-reduced-motion`. */
  reducedMotion?: 'auto' | 'reduce' | 'ignore';
  /** Describes the picture to assistive technology. */
  label?: string;
  /** Lets the pointer through to the page wherever there is no sprite. */
  overlay?: boolean;
  /**
   * How many CSS pixels a press may travel and still be a click: by default 4, or 10 for a finger. With `Infinity`,
   * any press that drags nothing is one.
   */
  clickTolerance?: number;
  /** Input that the page should not also act on. The worker answers too late to decide this event by event. */
  capture?: { wheel?: boolean; touch?: boolean; contextMenu?: boolean; keys?: readonly string[] | boolean };
}

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const positive: Rule = ['a number above 0', (value) => Number.isFinite(value) && (value as number) > 0];
const type = (name: string): Rule => [`a ${name}`, (value) => typeof value === name];
const oneOf = (...choices: unknown[]): Rule => [
  choices.map(show).join(' or '),
  (value) => choices.includes(value),
];

const checkFeature = (name: FeatureName): boolean =>
  FEATURE_NAMES.includes(name) || unknown('invalid-value', 'preload', 'feature', name, FEATURE_NAMES);

function checkCapture(capture: unknown): boolean {
  if (Object(capture) !== capture) return false;
  warnOfUnknownOptions('capture', capture as object, ['wheel', 'touch', 'contextMenu', 'keys']);
  return true;
}

const RULES: Record<keyof StageOptions, Rule> = {
  width: positive,
  height: positive,
  fit: oneOf('none', 'contain', 'cover', 'fill'),
  background: ['a CSS colour', isColor],
  pixelRatio: positive,
  renderer: oneOf('auto', 'webgl2', 'software', 'canvas2d'),
  sampling: oneOf('linear', 'nearest'),
  autoStart: type('boolean'),
  preload: [
    '"all" or "none" or an array of features',
    (value) =>
      value === 'all' || value === 'none' || (Array.isArray(value) && [...value].every(checkFeature)),
  ],
  worker: type('function'),
  share: type('boolean'),
  timeout: positive,
  signal: ['an AbortSignal', (value) => typeof (value as AbortSignal | null)?.aborted === 'boolean'],
  whenHidden: oneOf('pause', 'run'),
  reducedMotion: oneOf('auto', 'reduce', 'ignore'),
  label: type('string'),
  overlay: type('boolean'),
  clickTolerance: ['a number of 0 or more', (value) => typeof value === 'number' && value >= 0],
  capture: ['{ wheel, touch, contextMenu, keys }', checkCapture],
};

export function checkOptions(options: unknown): asserts options is StageOptions {
  checkIsObject('options', options);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name))
      unknown('invalid-value', 'createStage', 'option', name, Object.keys(RULES));
    const [expected, accepts] = RULES[name as keyof StageOptions];
    if (value !== undefined && !accepts(value)) invalid(name, expected, value);
  }
}

import { checkIsObject, checkNumber, checkType } from '../checks.js';
import { invalid, type SpriteThreadError, unknown } from '../errors.js';
import { onAbort } from '../on-abort.js';
import { warnOfUnknownOptions } from '../warnings.js';
import { checkAction } from './check.js';
import { labelsOf } from './timing.js';
import type { Action, Run, RunOptions, RunResult, RunSettings } from './types.js';

export type Verb = 'pause' | 'resume' | 'seek' | 'pace' | 'direct' | 'cancel';

const OPTION_NAMES: (keyof RunOptions)[] = [
  'signal',
  'paused',
  'keep',
  'onConflict',
  'additive',
  'essential',
];

/** How a thread reaches what really plays the action. */
export interface Driver {
  start(paused: boolean, settings: RunSettings): Promise<RunResult>;
  steer(verb: Verb, value?: number): void;
  /** For a kept run: settles when it is next at an end. */
  nextEnd(): Promise<RunResult>;
  time(): Promise<number>;
  /** Is given an error that nobody is waiting to catch. */
  raise(error: SpriteThreadError): void;
}

/** The `Run` of both threads. */
export class RunHandle implements Run {
  declare readonly [Symbol.toStringTag]: string;
  readonly duration: number;
  readonly #action: Action;
  #labels: Map<string, number> | undefined;
  #outcome: Promise<RunResult> = Promise.resolve('cancelled');
  /** Null if the run never started. */
  readonly #driver: Driver | null = null;
  readonly #kept: boolean;
  #ended = false;
  /** Whether it has been steered since `outcome` was asked for, which may have set a kept run off again. */
  #steered = false;
  #paused: boolean;
  #speed = 1;
  #reversed = false;
  #awaited = false;
  #stopWaiting: (() => void) | undefined;

  constructor(driver: Driver, action: Action, options: RunOptions = {}) {
    this.duration = checkAction(action);
    checkIsObject('options', options as unknown);
    warnOfUnknownOptions('run', options, OPTION_NAMES);
    const { signal, paused = false, keep = false, additive = false, essential = false, onConflict } = options;
    for (const [name, flag] of Object.entries({ paused, keep, additive, essential }))
      checkType(name, flag, 'boolean');
    if (![undefined, 'cancel', 'yield'].includes(onConflict))
      invalid('onConflict', '"cancel" or "yield"', onConflict);
    if (signal) checkType('signal.addEventListener', signal.addEventListener, 'function');
    this.#action = action;
    this.#paused = paused;
    this.#kept = keep;
    if (signal?.aborted) return;

    this.#outcome = driver.start(paused, { keep, additive, essential, onConflict });
    this.#driver = driver;
    if (signal) this.#stopWaiting = onAbort(signal, () => this.cancel());
    // A listener that heard the run begin may have aborted it.
    if (signal?.aborted) this.cancel();
    this.#outcome.then(
      (result) => (keep && result === 'finished') || this.#end(),
      (error) => {
        this.#end();
        if (!this.#awaited) driver.raise(error);
      },
    );
  }

  get paused(): boolean {
    return this.#paused;
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    checkNumber('speed', speed, 0);
    this.#speed = speed;
    this.#steer('pace', speed);
  }

  get reversed(): boolean {
    return this.#reversed;
  }

  set reversed(reversed: boolean) {
    checkType('reversed', reversed, 'boolean');
    this.#reversed = reversed;
    this.#steer('direct', reversed ? -1 : 1);
  }

  reverse(): void {
    this.reversed = !this.#reversed;
    this.resume();
  }

  pause(): void {
    this.#paused = true;
    this.#steer('pause');
  }

  resume(): void {
    this.#paused = false;
    this.#steer('resume');
  }

  seek(to: number | string): void {
    const ms = typeof to === 'string' ? this.#timeOf(to) : to;
    checkNumber('The time to seek', ms);
    // Scroll positions overshoot both ends.
    this.#steer('seek', Math.max(0, Math.min(ms, this.duration)));
  }

  cancel(): void {
    this.#steer('cancel');
    this.#end();
  }

  async time(): Promise<number> {
    return this.#driver?.time() ?? 0;
  }

  // biome-ignore lint/suspicious/noThenProperty: a run is there to be awaited.
  then<Ended = RunResult, Failed = never>(
    onEnd?: ((result: RunResult) => Ended | PromiseLike<Ended>) | null,
    onError?: ((error: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Ended | Failed> {
    this.#awaited = true;
    if (this.#kept && this.#steered && this.#driver) {
      // The first outcome may be the error that ended it.
      this.#outcome = Promise.all([this.#outcome, this.#driver.nextEnd()]).then(([, result]) => result);
    }
    this.#steered = false;
    return this.#outcome.then(onEnd, onError);
  }

  catch<Failed = never>(
    onError?: ((error: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<RunResult | Failed> {
    return this.then(null, onError);
  }

  finally(onSettled?: (() => void) | null): Promise<RunResult> {
    return this.then().finally(onSettled);
  }

  #steer(verb: Verb, value?: number): void {
    if (this.#ended) return;
    this.#steered ||= verb === 'seek' || verb === 'direct';
    this.#driver?.steer(verb, value);
  }

  #timeOf(label: string): number {
    this.#labels ??= labelsOf(this.#action, 0, new Map());
    return (
      this.#labels.get(label) ?? unknown('invalid-value', 'The run', 'label', label, this.#labels.keys())
    );
  }

  #end(): void {
    this.#ended = true;
    this.#stopWaiting?.();
  }
}

import { checkIsObject, checkNumber, checkType } from '../checks.js';
import type { SpriteThreadError } from '../errors.js';
import { onAbort } from '../on-abort.js';
import { warnOfUnknownOptions } from '../warnings.js';
import { checkAction } from './check.js';
import type { Action, Run, RunOptions, RunResult } from './types.js';

export type Verb = 'pause' | 'resume' | 'seek' | 'pace' | 'cancel';

const OPTION_NAMES: (keyof RunOptions)[] = ['signal', 'paused'];

/** How a thread reaches what really plays the action. */
export interface Driver {
  start(paused: boolean): Promise<RunResult>;
  steer(verb: Verb, value?: number): void;
  /** Is given an error that nobody is waiting to catch. */
  raise(error: SpriteThreadError): void;
}

/** The `Run` of both threads. */
export class RunHandle implements Run {
  declare readonly [Symbol.toStringTag]: string;
  readonly duration: number;
  readonly #outcome: Promise<RunResult>;
  /** Null once the run has ended. */
  #driver: Driver | null = null;
  #paused: boolean;
  #speed = 1;
  #awaited = false;

  constructor(driver: Driver, action: Action, options: RunOptions = {}) {
    this.duration = checkAction(action);
    checkIsObject('options', options as unknown);
    warnOfUnknownOptions('run', options, OPTION_NAMES);
    const { signal, paused = false } = options;
    checkType('paused', paused, 'boolean');
    if (signal) checkType('signal.addEventListener', signal.addEventListener, 'function');
    this.#paused = paused;
    if (signal?.aborted) {
      this.#outcome = Promise.resolve('cancelled');
      return;
    }

    this.#outcome = driver.start(paused);
    this.#driver = driver;
    const cancel = (): void => this.cancel();
    const stopWaiting = signal ? onAbort(signal, cancel) : undefined;
    const end = (): void => {
      this.#driver = null;
      stopWaiting?.();
    };
    // A listener that heard the run begin may have aborted it.
    if (signal?.aborted) cancel();
    this.#outcome.then(end, (error) => {
      end();
      if (!this.#awaited) driver.raise(error);
    });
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
    this.#driver?.steer('pace', speed);
  }

  pause(): void {
    this.#paused = true;
    this.#driver?.steer('pause');
  }

  resume(): void {
    this.#paused = false;
    this.#driver?.steer('resume');
  }

  seek(ms: number): void {
    checkNumber('The time to seek', ms);
    // Scroll positions overshoot both ends.
    this.#driver?.steer('seek', Math.max(0, Math.min(ms, this.duration)));
  }

  cancel(): void {
    this.#driver?.steer('cancel');
  }

  // biome-ignore lint/suspicious/noThenProperty: a run is there to be awaited.
  then<Ended = RunResult, Failed = never>(
    onEnd?: ((result: RunResult) => Ended | PromiseLike<Ended>) | null,
    onError?: ((error: unknown) => Failed | PromiseLike<Failed>) | null,
  ): Promise<Ended | Failed> {
    this.#awaited = true;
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
}

import { nextTask } from '../../shared/next-task.js';
import type { Scene } from '../scene/scene.js';
import { keepTicking, lastRefresh, type Ticker } from './clock.js';
import { crash } from './crash.js';
import type { Display } from './display.js';
import { Pace } from './pace.js';
import type { Report } from './report.js';
import { UnseenDraws } from './unseen-draws.js';

/** Fixed steps give way to commands and drawing after this many milliseconds. */
const LONGEST_STRETCH = 50;

/** Shows a scene between its last two fixed steps. */
export interface Smoother {
  /** Whether anything moved in the last step. */
  readonly active: boolean;
  beginStep(): void;
  endStep(): void;
  /** Puts the scene `phase` of the way through the last step, until `restore`. */
  blend(phase: number): void;
  restore(): void;
  clear(): void;
}

/** Runs one stage's ticks, and sleeps whenever there is nothing to do or nobody to see it. */
export class Loop implements Ticker {
  running = false;
  hidden = false;
  closed = false;
  ticks = 0;
  /** Milliseconds spent working. */
  busy = 0;
  /** Set while the steps are fixed. */
  smoother: Smoother | undefined;
  readonly #pace = new Pace();
  readonly #unseenDraws: UnseenDraws;
  #scheduled = false;
  #catchingUp = false;
  readonly #scene: Scene;
  readonly #display: Display;
  readonly #reports: Pick<Report, 'refreshEnded'>;
  private readonly runsHidden: boolean;

  constructor(scene: Scene, display: Display, reports: Pick<Report, 'refreshEnded'>, runsHidden: boolean) {
    this.#scene = scene;
    this.#display = display;
    this.#reports = reports;
    this.runsHidden = runsHidden;
    this.#unseenDraws = new UnseenDraws(display, () => this.wake());
  }

  get unpaced(): boolean {
    return this.#display.view?.unpaced === true;
  }

  get suspended(): boolean {
    return this.running && this.hidden && !this.runsHidden;
  }

  /** Whether time is passing for the scene. */
  get ticking(): boolean {
    return this.running && !this.suspended && (this.#scene.busy || this.smoother?.active === true);
  }

  start(interval = 0, smoother?: Smoother): void {
    this.running = true;
    if (interval !== this.#pace.interval) this.smoother?.clear();
    this.smoother = smoother;
    this.#pace.reset(interval);
    this.wake();
  }

  stop(): void {
    this.running = false;
    this.#pace.suspend();
    this.smoother?.clear();
    for (const system of this.#scene.systems) system.stopped?.();
  }

  /** There may be something to do. */
  wake(): void {
    if (this.#scheduled || this.closed) return;
    this.#scheduled = true;
    this.#pace.resume(performance.now());
    keepTicking(this);
  }

  refresh(now: number): boolean {
    if (this.closed) return false;
    const began = performance.now();
    const { smoother } = this;
    const pace = this.#pace;
    const steps = this.ticking ? pace.advance(now, this.hidden, lastRefresh.took) : -1;
    if (steps < 0) pace.suspend();
    if (steps <= 0) this.#scene.idle();
    for (let step = 0; step < steps && this.running; step++) {
      if (step > 0 && performance.now() - began > LONGEST_STRETCH) {
        pace.deferred = steps - step;
        if (this.hidden) this.#catchUp().catch(crash);
        break;
      }
      smoother?.beginStep();
      this.tick(pace.dt);
      smoother?.endStep();
    }
    if ((!this.hidden || this.#unseenDraws.isDue(this.ticking)) && this.#display.mayDraw) {
      if (smoother?.active) smoother.blend(pace.phase);
      this.#display.draw();
      smoother?.restore();
    }
    this.afterDraw();

    const { ticking } = this;
    if (!ticking) pace.suspend();
    this.#reports.refreshEnded(ticking);
    this.#scheduled = ticking || (!this.hidden && this.#display.needsDraw);
    this.busy += performance.now() - began;
    return this.#scheduled;
  }

  /** Steps 2 to 4. Commands, step 1, were applied as they arrived, which is always between ticks. */
  tick(dt: number): void {
    this.ticks++;
    this.#scene.advance(dt);
  }

  afterDraw(): void {
    const { systems } = this.#scene;
    for (let i = 0; i < systems.length; i++) systems[i].afterDraw?.();
  }

  /** Goes on with deferred steps as soon as other tasks have had their turn. */
  async #catchUp(): Promise<void> {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    await nextTask();
    this.#catchingUp = false;
    if (this.hidden && this.#pace.deferred > 0) this.refresh(performance.now());
  }
}

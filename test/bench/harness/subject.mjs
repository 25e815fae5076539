import { startProfile } from './profile.mjs';
import { attachToThreads } from './threads.mjs';

const CALL_LIMIT_MS = 120_000;

/** One mode of one engine, in a page of its own. */
export class Subject {
  #error;
  #endProfile;

  constructor(mode, page, session, creation, giveWay) {
    Object.assign(this, { mode, name: mode.name, page, session, creation, giveWay });
    page.on('pageerror', (error) => {
      this.#error ??= error;
    });
    page.on('console', (message) => {
      if (message.type() === 'error') this.#error ??= new Error(message.text());
    });
  }

  /** Calls page/driver.js. An engine that hangs or logs an error fails, rather than giving a figure. */
  async driver(method, ...args) {
    const timer = setTimeout(() => {
      this.#error ??= new Error(`${method} did not return`);
      this.close();
    }, CALL_LIMIT_MS);
    const result = await this.page
      .evaluate(([name, values]) => globalThis.driver[name](...values), [method, args])
      .catch((error) => {
        this.#error ??= error;
      });
    clearTimeout(timer);
    if (this.#error) throw new Error(`${this.name}: ${this.#error.message}`, { cause: this.#error });
    return result;
  }

  engine(method, ...args) {
    return this.driver('engine', method, ...args);
  }

  /** Milliseconds from one frame to the next, in the engine's running loop. */
  async frameTime(ms, leastFrames) {
    await this.giveWay();
    const { elapsed, frames, animationFrames = frames } = await this.driver('run', ms, leastFrames);
    return elapsed / Math.min(frames, animationFrames);
  }

  /** Milliseconds of script a frame, on all threads together. */
  async scriptTime(steps) {
    await this.giveWay();
    return (await this.driver('steps', steps)).busy / steps;
  }

  /** The seconds that the page's thread has spent, as `ThreadTime`, `ScriptDuration` and so on. */
  async pageMetrics() {
    await this.session.send('Performance.enable');
    const { metrics } = await this.session.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  }

  threads() {
    return attachToThreads(this.session);
  }

  async profile() {
    this.#endProfile = await startProfile(this);
  }

  async close() {
    const endProfile = this.#endProfile;
    this.#endProfile = undefined;
    if (!this.#error) await endProfile?.();
    await this.page.context().close();
  }
}

import { ISOLATION, startServer } from '../../browser/support/server.mjs';
import { loadSheet } from './art.mjs';
import { bundle, THIS_BUILD } from './bundle.mjs';
import { Skip } from './skip.mjs';
import { Subject } from './subject.mjs';

/** What a measure is given: the run's settings, and pages to run engines in. */
export class Bench {
  #server;
  #browsers;
  #build;
  #subjects = [];
  #giveWay;

  constructor(settings, browsers, build = THIS_BUILD) {
    this.settings = settings;
    this.quick = settings.quick;
    this.comparing = Boolean(settings.against);
    // A comparison gets further samples by running the measure again.
    this.rounds = this.quick ? 2 : this.comparing ? 3 : 5;
    this.#browsers = browsers;
    this.#build = build;
  }

  /** Gives the measure's result, or why it was `skipped`, or its `fault`. */
  async run(measure, giveWay) {
    this.#giveWay = giveWay;
    try {
      return await measure.run(this);
    } catch (error) {
      if (error instanceof Skip) return { skipped: error.message };
      console.error(error);
      return { fault: error.message.split('\n')[0] };
    } finally {
      await this.closePages();
    }
  }

  /** In a comparison, lets the other build take a turn. No engine may be running. */
  async giveWay() {
    await this.#giveWay?.();
  }

  /** Those of the modes that `--engines` asks for, by the start of their name. A comparison has no peers. */
  chosen(modes) {
    const { engines } = this.settings;
    return modes
      .filter(({ ours }) => ours || !this.comparing)
      .filter(({ name }) => !engines || engines.some((start) => name.startsWith(start)));
  }

  browser(pacing) {
    return this.#browsers.get(pacing);
  }

  /** A fresh page, in which the engine is not loaded yet. */
  async openPage(mode, scene, browser) {
    await this.giveWay();
    const { png, frames } = loadSheet(scene.art);
    const script = await bundle(mode.adapter, this.#build, { minify: !this.settings.profile });
    // Only for the finer clock; no engine here shares memory.
    this.#server ??= await startServer({ headers: ISOLATION });
    const { origin, routes } = this.#server;
    const path = `/art/${scene.art}.png`;
    routes.set(path, (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end(png));

    const context = await (browser ?? (await this.browser())).newContext({
      viewport: { width: scene.width, height: scene.height },
      deviceScaleFactor: scene.pixelRatio,
    });
    const page = await context.newPage();
    const creation = [script, { ...scene, art: { url: origin + path, frames } }, mode.options];
    const subject = new Subject(mode, page, await context.newCDPSession(page), creation, () =>
      this.giveWay(),
    );
    this.#subjects.push(subject);
    await page.goto(`${origin}/test/bench/page/`);
    return subject;
  }

  /** A fresh page with the engine stopped, and `count` sprites in it unless that is null. */
  async open(mode, scene, { count = scene.count, browser } = {}) {
    const subject = await this.openPage(mode, scene, browser);
    await subject.driver('create', ...subject.creation);
    if (count !== null) await subject.engine('populate', count);
    if (this.settings.profile && mode.ours) await subject.profile();
    return subject;
  }

  async openChosen(modes, scene, options) {
    const subjects = [];
    for (const mode of this.chosen(modes)) subjects.push(await this.open(mode, scene, options));
    return subjects;
  }

  async closePages() {
    // Or the other build's last sample would be taken while these pages' processes end.
    await this.giveWay();
    await Promise.allSettled(this.#subjects.splice(0).map((subject) => subject.close()));
  }

  async close() {
    await this.#server?.close();
  }
}

import { chromium } from '@playwright/test';
import { chromiumLaunchOptions } from '../../../scripts/browser.mjs';
import { startServer } from '../../browser/support/server.mjs';
import { loadSheet } from './art.mjs';
import { bundle } from './bundle.mjs';
import { Subject } from './subject.mjs';

const COMMON_FLAGS = [
  // Headless Chromium leaves a real GPU alone unless it is told otherwise.
  '--enable-gpu',
  // Each new window would load pages for its address bar, while an engine is being timed.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI',
];

const PACING_FLAGS = {
  paced: [],
  // Shows frames as fast as they come, so that times under 16.7 ms can be told apart.
  unpaced: ['--disable-frame-rate-limit', '--disable-gpu-vsync'],
};

// Only for the finer clock that isolation brings; no engine here shares memory.
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** What a measure is given: the run's settings, and pages to run engines in. */
export class Bench {
  #server;
  #browsers = new Map();
  #subjects = [];

  constructor(settings) {
    this.settings = settings;
    this.quick = settings.quick;
    this.rounds = settings.quick ? 2 : 5;
  }

  /** Those of the modes that `--engines` asks for, by the start of their name. */
  chosen(modes) {
    const { engines } = this.settings;
    return modes.filter(({ name }) => !engines || engines.some((start) => name.startsWith(start)));
  }

  async browser(pacing = 'paced') {
    if (!this.#browsers.get(pacing)?.isConnected()) {
      const options = chromiumLaunchOptions(...COMMON_FLAGS, ...PACING_FLAGS[pacing]);
      this.#browsers.set(pacing, await chromium.launch(options));
    }
    return this.#browsers.get(pacing);
  }

  /** A fresh page, in which the engine is not loaded yet. */
  async openPage(mode, scene, browser) {
    const { png, frames } = loadSheet(scene.art);
    await bundle(mode.adapter, { minify: !this.settings.profile });
    this.#server ??= await startServer({ headers: ISOLATION });
    const { origin, routes } = this.#server;
    const path = `/art/${scene.art}.png`;
    routes.set(path, (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end(png));

    const context = await (browser ?? (await this.browser())).newContext({
      viewport: { width: scene.width, height: scene.height },
      deviceScaleFactor: scene.pixelRatio,
    });
    const page = await context.newPage();
    const creation = [mode.adapter, { ...scene, art: { url: origin + path, frames } }, mode.options];
    const subject = new Subject(mode, page, await context.newCDPSession(page), creation);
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
    await Promise.allSettled(this.#subjects.splice(0).map((subject) => subject.close()));
  }

  async close() {
    await Promise.allSettled([...this.#browsers.values()].map((browser) => browser.close()));
    await this.#server?.close();
  }
}

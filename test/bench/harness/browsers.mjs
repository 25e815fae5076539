import { chromium } from '@playwright/test';
import { chromiumLaunchOptions } from '../../../scripts/browser.mjs';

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

/** A run's browsers, one for each pacing, launched when first needed. */
export class Browsers {
  #browsers = new Map();

  async get(pacing = 'paced') {
    if (!this.#browsers.get(pacing)?.isConnected()) {
      const options = chromiumLaunchOptions(...COMMON_FLAGS, ...PACING_FLAGS[pacing]);
      this.#browsers.set(pacing, await chromium.launch(options));
    }
    return this.#browsers.get(pacing);
  }

  async close() {
    await Promise.allSettled([...this.#browsers.values()].map((browser) => browser.close()));
  }
}

// Playwright drives only its own patched Firefox, so Puppeteer drives the system's, over WebDriver BiDi.
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../../scripts/browser.mjs';

export const firefoxPath = process.env.SPRITETHREAD_FIREFOX || findOnPath('firefox-esr', 'firefox');

/** Without a `screen`, Firefox on Linux has no WebGL. */
export function launchFirefox(screen, preferences = {}) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: firefoxPath,
    extraPrefsFirefox: { 'webgl.force-enabled': true, ...preferences },
    timeout: 0,
    ...(screen && {
      headless: false,
      env: { ...process.env, DISPLAY: screen.display, MOZ_ENABLE_WAYLAND: '0' },
    }),
  });
}

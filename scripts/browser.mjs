import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** A full Chromium otherwise loads pages of its own for each new context, which doubles the time of a test. */
const NO_OMNIBOX_PAGES =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI';

/** The first of these programs on PATH, if any. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  const setting = process.env.SPRITETHREAD_CHROMIUM;
  if (setting && !existsSync(setting)) {
    throw new Error(`SPRITETHREAD_CHROMIUM names ${setting}, which does not exist. Correct or unset it.`);
  }
  const found =
    setting ||
    findOnPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ||
    chromium.executablePath();
  if (existsSync(found)) return found;
  throw new Error(
    'No Chromium found. Run "npx playwright install chromium", install your system\'s chromium package, ' +
      'or set SPRITETHREAD_CHROMIUM to the path of a Chrome or Chromium.',
  );
}

export function chromiumLaunchOptions(...extraArgs) {
  return {
    executablePath: findChromium(),
    // Without a GPU, WebGL2 exists only if emulation is allowed.
    args: ['--enable-unsafe-swiftshader', '--disable-quic', NO_OMNIBOX_PAGES, ...extraArgs],
  };
}

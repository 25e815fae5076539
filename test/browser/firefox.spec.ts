import { test as base, expect } from '@playwright/test';
import { findOnPath } from '../../scripts/browser.mjs';
import { startScreen } from '../bench/harness/screen.mjs';
import { firefoxPath, launchFirefox } from './other-browsers/firefox.mjs';
import { MAIN_PATHS } from './other-browsers/main-paths.js';
import { HAS_WEBGL, runPath, startPathsServer } from './other-browsers/server.mjs';
import { CHANGES } from './support/every-feature.js';
import { RENDERERS } from './support/fixtures';
import { wrongSpots } from './support/painted-scene.js';
import { REMOTE_PATHS } from './support/remote-paths.js';
import { runRemotePath } from './support/remote-server.mjs';
import { screenshot } from './support/screenshot';
import { ISOLATION, startServer } from './support/server.mjs';

const MISSING = 'No Firefox found. Install it, or set SPRITETHREAD_FIREFOX to its path.';

const withPreferences = (preferences) => [
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async ({}, use) => {
    if (!firefoxPath) throw new Error(MISSING);
    const server = await startPathsServer();
    const screen = process.platform === 'linux' && findOnPath('Xvfb') && (await startScreen(1000, 800));
    const browser = await launchFirefox(screen, preferences);
    await use({ browser, server });
    await browser.close();
    await server.close();
    if (screen) await screen.close();
  },
  { scope: 'worker', timeout: 120_000 },
];

async function useTab({ browser, server }, use) {
  const tab = await browser.newPage();
  const uncaught = [];
  tab.on('pageerror', (error) => uncaught.push(error.message));
  await tab.goto(server.pageUrl());
  await use(tab);
  await tab.close();
  // Firefox reports each violation of a policy as an error.
  expect(uncaught.filter((message) => !message.includes('Content-Security-Policy'))).toEqual([]);
}

const test = base.extend({
  firefox: withPreferences({}),
  privateFirefox: withPreferences({ 'privacy.resistFingerprinting': true }),
  tab: ({ firefox }, use) => useTab(firefox, use),
  privateTab: ({ privateFirefox }, use) => useTab(privateFirefox, use),
});

test.skip(!firefoxPath && !process.env.CI, `Skipped. ${MISSING}`);

const skipWithoutWebgl = async (tab, isNeeded) =>
  test.skip(isNeeded && !(await tab.evaluate(HAS_WEBGL)), 'Skipped: this Firefox has no WebGL2.');

MAIN_PATHS.forEach(({ name, policy, needsWebgl, expected }, index) => {
  test(`Firefox: ${name}`, async ({ tab, firefox }) => {
    if (policy) await tab.goto(firefox.server.pageUrl(policy));
    await skipWithoutWebgl(tab, Boolean(needsWebgl));
    expect(JSON.parse(await tab.evaluate(runPath(index)))).toEqual(expected);
  });
});

REMOTE_PATHS.forEach(({ name, expected, notInFirefox }, index) => {
  if (notInFirefox) return;
  test(`Firefox, other threads: ${name}`, async ({ tab }) =>
    expect(await runRemotePath(tab, index)).toEqual(expected));
});

test('Firefox: a fitted scene reaches the screen, and a click reaches its sprite', async ({ tab }) => {
  await tab.evaluate(async () => {
    document.body.innerHTML = '<div style="width:400px;height:200px"></div>';
    const options = { width: 100, height: 100, fit: 'contain', background: 'blue' };
    const stage = await st.createStage(document.body.firstChild, options);
    const sprite = stage.add({
      image: await stage.loadImage(imageData(20, 20, [255, 0, 0, 255])),
      x: 40,
      y: 40,
    });
    sprite.on('click', ({ localX, localY }) => Object.assign(window, { clicked: [localX, localY] }));
    await stage.flush();
  });
  const colors = async () => {
    const at = await screenshot(tab);
    return [at(90, 100), at(170, 100), at(190, 100)];
  };
  await expect.poll(colors).toEqual([
    [255, 255, 255],
    [0, 0, 255],
    [255, 0, 0],
  ]);
  await tab.mouse.click(190, 100);
  await expect.poll(() => tab.evaluate(() => window.clicked)).toEqual([5, 10]);
});

test('Firefox: a stage that goes from no document into a pop-out takes its size there, and runs', async ({
  tab,
}) => {
  const outcome = await tab.evaluate(async () => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 500));
    const popOut = open('', '', 'popup,left=700,width=200,height=200');
    const container = document.createElement('div');
    container.style.cssText = 'width:120px;height:80px';
    const stage = await st.createStage(container);
    await pause();
    popOut.document.body.append(container);
    const result = await stage.add().run(st.wait(50));
    const { width } = stage;
    popOut.close();
    return [result, width];
  });
  expect(outcome).toEqual(['finished', 120]);
});

for (const renderer of RENDERERS) {
  test(`Firefox: ${renderer} draws every feature for the first time while the page is blocked`, async ({
    tab,
  }) => {
    await skipWithoutWebgl(tab, renderer === 'webgl2');
    const server = await startServer({ headers: ISOLATION });
    await tab.goto(`${server.origin}/test/browser/support/`);
    const seen = await tab.evaluate(
      `import('./every-feature.js').then((tour) => tour.tourWhileBlocked('${renderer}'))`,
    );
    await server.close();
    expect(seen).toEqual({ drawn: CHANGES, errors: [] });
  });

  test(`Firefox: ${renderer} shows what the engine paints`, ({ tab }) => expectPaintedScene(tab, renderer));
}

for (const renderer of ['auto', 'canvas2d', 'webgl2']) {
  test(`Firefox, resisting fingerprinting: ${renderer} shows what the engine paints`, ({ privateTab }) =>
    expectPaintedScene(privateTab, renderer));
}

test('Firefox, resisting fingerprinting: software says why it cannot run', async ({ privateTab }) => {
  expect(await privateTab.evaluate(() => failure(() => makeStage({ renderer: 'software' })))).toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('privacy settings'),
  });
});

async function expectPaintedScene(tab, renderer) {
  await skipWithoutWebgl(tab, renderer === 'webgl2');
  await tab.evaluate(
    `import('/test/browser/support/painted-scene.js').then((scene) => scene.show('${renderer}'))`,
  );
  await expect.poll(async () => wrongSpots(await screenshot(tab))).toEqual([]);
}

import { expect, test } from './support/fixtures';

/** Gives the page `plug`, `unplug` and `pads` behind `navigator.getGamepads`, whose calls `polls` counts. */
function standInForPads() {
  const pads = [];
  Object.assign(window, { pads, polls: 0, log: [] });
  navigator.getGamepads = () => {
    window.polls++;
    return structuredClone(pads);
  };
  window.plug = (index) => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    pads[index] = { id: `pad ${index}`, connected: true, mapping: 'standard', buttons, axes: [0, 0, 0, 0] };
    dispatchEvent(new Event('gamepadconnected'));
  };
  window.unplug = (index) => {
    pads[index] = null;
    dispatchEvent(new Event('gamepaddisconnected'));
  };
  window.hearPads = (stage) =>
    ['connected', 'disconnected', 'down', 'up', 'move'].map((type) =>
      stage.on(`gamepad${type}`, ({ pad, button, leftX }) => log.push(`${pad} ${type} ${button ?? leftX}`)),
    );
  window.pollsInFiveRefreshes = async () => {
    const before = window.polls;
    for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
    return window.polls - before;
  };
}

async function expectLog(page, expected) {
  await expect.poll(() => page.evaluate(() => log)).toEqual(expected);
  await page.evaluate(() => log.splice(0));
}

const pollsNow = (page) => page.evaluate(() => pollsInFiveRefreshes());

test.beforeEach(({ page }) => page.evaluate(standInForPads));

test('pads are polled only while one is connected and wanted, and only changes are told', async ({
  page,
}) => {
  await page.evaluate(async () => {
    window.stage = await makeStage({ renderer: 'canvas2d' });
    plug(1);
    await stage.flush();
  });
  expect(await pollsNow(page)).toBe(0);

  await page.evaluate(() => Object.assign(window, { stops: hearPads(stage) }) && 0);
  await expectLog(page, ['1 connected 0']);
  await page.evaluate(() => pads[1].axes.fill(0.05) && 0);
  expect(await pollsNow(page)).toBeGreaterThan(3);
  await page.evaluate(() => {
    pads[1].axes = [-1, 0, 0, 0];
    pads[1].buttons[9] = { pressed: true, value: 1 };
  });
  await expectLog(page, ['1 move -1', '1 down start']);

  await page.evaluate(() => unplug(1));
  await expectLog(page, ['1 move 0', '1 up start', '1 disconnected 0']);
  expect(await pollsNow(page)).toBe(0);

  await page.evaluate(() => plug(0));
  await expectLog(page, ['0 connected 0']);
  await page.evaluate(() => stops.map((stop) => stop()));
  await expect.poll(() => pollsNow(page)).toBe(0);

  await page.evaluate(() => hearPads(stage) && 0);
  await expectLog(page, ['0 connected 0']);
  await page.evaluate(() => stage.destroy());
  expect(await pollsNow(page)).toBe(0);
});

test('a class reads a pad, and nothing stays held through a blur or a hidden tab', async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Player extends Sprite {
        read() {
          const pad = this.stage.gamepad();
          return [pad.id, pad.isDown('rightTrigger'), pad.value('rightTrigger'), pad.rightY];
        }
      }
      serve({ Player });
    });
    window.player = (await makeStage({ worker, renderer: 'canvas2d' })).spawn('Player');
    plug(0);
    pads[0].buttons[7] = { pressed: true, value: 0.75 };
    pads[0].axes[3] = 1;
  });
  const read = () => page.evaluate(() => player.call('read'));
  const held = ['pad 0', true, 0.75, 1];
  const atRest = ['pad 0', false, 0, 0];
  const setFocus = (has) => page.evaluate((has) => dispatchEvent(new Event(has ? 'focus' : 'blur')), has);
  const setShown = (shown) =>
    page.evaluate((shown) => {
      Object.defineProperty(document, 'hidden', { value: !shown, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, shown);

  await expect.poll(read).toEqual(held);
  for (const setPresent of [setFocus, setShown]) {
    await setPresent(false);
    await expect.poll(read).toEqual(atRest);
    expect(await pollsNow(page)).toBe(0);
    await setPresent(true);
    await expect.poll(read).toEqual(held);
  }
});

test('a policy that forbids gamepads breaks nothing', async ({ page }) => {
  await page.evaluate(async () => {
    navigator.getGamepads = () => {
      window.polls++;
      throw new DOMException('Access to the feature "gamepad" is disallowed.', 'SecurityError');
    };
    addEventListener('error', ({ message }) => log.push(message));
    addEventListener('unhandledrejection', ({ reason }) => log.push(reason.message));
    window.stage = await makeStage({ renderer: 'canvas2d' });
    stage.on('error', ({ message }) => log.push(message));
    stage.on('keydown', ({ key }) => log.push(key));
    hearPads(stage);
  });
  await expect.poll(() => page.evaluate(() => polls)).toBe(1);
  await page.keyboard.press('k');
  await expectLog(page, ['k']);
  expect(await pollsNow(page)).toBe(0);
});

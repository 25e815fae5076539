// A stage whose canvas is not in the document of the script that made it.
import { expect, test } from './support/fixtures';
import { heard } from './support/input';
import { screenshot } from './support/screenshot';

/** Each gives the page an `other` window, and the test what to send that window input with. */
const WINDOWS = {
  'an iframe': async (page) => {
    await page.evaluate(() => {
      const frame = document.body.appendChild(document.createElement('iframe'));
      frame.style.cssText = 'display:block;border:0;width:400px;height:300px';
      window.other = frame.contentWindow;
    });
    return page;
  },
  'a pop-out': async (page) => {
    const opened = page.waitForEvent('popup');
    await page.evaluate(() => {
      window.other = open('', '', 'popup,width=400,height=300');
    });
    return opened;
  },
};

/** Each starts a `stage` that ends up in `other`. */
const ARRIVALS = {
  'made in': async (options) => {
    other.document.body.append(container);
    window.stage = await st.createStage(container, options);
  },
  'moved to': async (options) => {
    document.body.append(container);
    window.stage = await st.createStage(container, options);
    other.document.body.append(container);
  },
  'made outside any document and later put in': async (options) => {
    window.stage = await st.createStage(container, options);
    await new Promise((resolve) => setTimeout(resolve, 100));
    other.document.body.append(container);
  },
};

/** The stage has a red `square` at its corner, and a run that never ends. */
async function openIn(page, where, arrival = 'made in', options = {}) {
  const user = await WINDOWS[where](page);
  await page.evaluate(() => {
    other.document.body.style.margin = 0;
    window.container = document.createElement('div');
    container.style.cssText = 'width:100px;height:100px';
  });
  await page.evaluate(ARRIVALS[arrival], { renderer: 'canvas2d', ...options });
  await page.evaluate(() => {
    window.log = [];
    window.square = stage.add({ shape: 'rect', width: 50, height: 50, fill: 'red' });
    square.on('click', () => log.push('click'));
    for (const type of ['keydown', 'keyup']) stage.on(type, ({ key }) => log.push(`${type} ${key}`));
    stage.add().run(st.repeat(st.tween({ x: 9 }, 100)));
  });
  await expect.poll(() => ticks(page)).toBe(true);
  return user;
}

const ticks = (page) =>
  page.evaluate(async () => {
    const before = await stage.stats();
    await new Promise((resolve) => setTimeout(resolve, 250));
    return (await stage.stats()).ticks > before.ticks;
  });

// A headless browser has no tabs to hide, so this stands in for the property and its event.
const hide = (page, name, hidden) =>
  page.evaluate(
    ([name, value]) => {
      const { document } = window[name];
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
    [name, hidden],
  );

for (const where of Object.keys(WINDOWS)) {
  for (const arrival of Object.keys(ARRIVALS)) {
    test(`a stage ${arrival} ${where} shows, and follows that window's input, size and visibility`, async ({
      page,
    }) => {
      const user = await openIn(page, where, arrival);
      await expect.poll(async () => (await screenshot(user))(10, 10)).toEqual([255, 0, 0]);
      await user.mouse.click(10, 10);
      await user.keyboard.press('a');
      await page.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'b' })));
      expect(await heard(page)).toEqual(['click', 'keydown a', 'keyup a']);

      await hide(page, 'other', true);
      await expect.poll(() => ticks(page)).toBe(false);
      await hide(page, 'other', false);
      await page.evaluate(() => container.style.setProperty('width', '150px'));
      await expect.poll(() => page.evaluate(() => stage.width)).toBe(150);
    });
  }

  test(`an overlay in ${where} takes the clicks on its sprites`, async ({ page }) => {
    const user = await openIn(page, where, 'moved to', { overlay: true });
    await page.evaluate(() =>
      other.addEventListener('click', ({ target }) => target === stage.canvas || log.push('page')),
    );
    await user.mouse.click(10, 10);
    expect(await heard(page)).toEqual(['click']);
    await user.mouse.click(80, 80);
    expect(await heard(page)).toEqual(['page']);
  });

  test(`a stage sleeps when ${where} is closed, and wakes when it is brought back`, async ({ page }) => {
    const user = await openIn(page, where);
    await user.mouse.click(80, 80);
    await user.keyboard.down('a');
    await page.evaluate(() => (other.frameElement ? other.frameElement.remove() : other.close()));
    await expect.poll(() => ticks(page)).toBe(false);
    await page.evaluate(() => document.body.append(container));
    await expect.poll(() => ticks(page)).toBe(true);
    await expect.poll(async () => (await screenshot(page))(10, 10)).toEqual([255, 0, 0]);
    await page.mouse.click(10, 10);
    await page.keyboard.press('b');
    expect(await heard(page)).toEqual(['keydown a', 'keyup a', 'click', 'keydown b', 'keyup b']);
  });
}

test("a stage in a pop-out takes that window's pixel ratio and preference for less motion", async ({
  page,
}) => {
  const popOut = await openIn(page, 'a pop-out');
  const session = await page.context().newCDPSession(popOut);
  const metrics = { width: 800, height: 600, mobile: false, deviceScaleFactor: 2 };
  await session.send('Emulation.setDeviceMetricsOverride', metrics);
  await expect.poll(() => page.evaluate(async () => (await stage.snapshot()).width)).toBe(200);
  await popOut.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(() => ticks(page)).toBe(false);
});

test('a stage in a pop-out runs, and hears moves, while its opener is hidden and gets no frames', async ({
  page,
}) => {
  const popOut = await openIn(page, 'a pop-out');
  await page.workers()[0].evaluate(() => {
    self.requestAnimationFrame = () => 0;
    const { setInterval } = self;
    self.intervals = [];
    self.setInterval = (callback, ms) => intervals.push(ms) && setInterval(callback, ms);
  });
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    square.on('pointermove', () => log.push('move'));
  });
  await hide(page, 'window', true);
  await expect.poll(() => page.workers()[0].evaluate(() => intervals)).toEqual([16]);
  expect(await ticks(page)).toBe(true);
  await popOut.mouse.move(10, 10);
  await expect.poll(() => page.evaluate(() => log)).toEqual(['move']);
});

test('a stage that is put back into an iframe after that has loaded another page hears its keys', async ({
  page,
}) => {
  await openIn(page, 'an iframe');
  await page.evaluate(async () => {
    const frame = other.frameElement;
    frame.srcdoc = '<body style="margin:0">';
    await new Promise((resolve) => frame.addEventListener('load', resolve));
    other.document.body.append(container);
  });
  await expect.poll(() => ticks(page)).toBe(true);
  await page.mouse.click(10, 10);
  await page.keyboard.press('a');
  expect(await heard(page)).toEqual(['click', 'keydown a', 'keyup a']);
});

test('a stage goes into Picture-in-Picture, runs there behind a hidden page, and comes back', async ({
  page,
}) => {
  await openIn(page, 'an iframe');
  await page.evaluate(async () => {
    window.other = await documentPictureInPicture.requestWindow();
    other.document.body.append(container);
    other.addEventListener('pagehide', () => document.body.append(container));
  });
  await hide(page, 'window', true);
  await expect.poll(() => ticks(page)).toBe(true);
  await page.evaluate(() => other.close());
  await expect.poll(() => ticks(page)).toBe(false);
  await hide(page, 'window', false);
  await expect.poll(() => ticks(page)).toBe(true);
});

test('<sprite-stage> keeps its stage and its styles in a pop-out', async ({ page }) => {
  await WINDOWS['a pop-out'](page);
  const kept = await page.evaluate(async () => {
    await import('/dist/element.js');
    const element = document.body.appendChild(document.createElement('sprite-stage'));
    const stage = await element.ready;
    other.document.body.append(element);
    return [(await element.ready) === stage, other.getComputedStyle(element).display];
  });
  expect(kept).toEqual([true, 'block']);
});

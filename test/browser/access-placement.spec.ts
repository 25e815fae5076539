import { expect, testInOneTab } from './support/fixtures.js';

const test = testInOneTab();

/** Makes a 200×100 stage in `#box` of this HTML, and gives how the page is laid out before and after its mirror. */
function mirrorIn(page, html, options = {}) {
  return page.evaluate(
    async ([html, options]) => {
      document.body.innerHTML = html;
      window.stage = await st.createStage(box, { width: 200, height: 100, renderer: 'canvas2d', ...options });
      const layoutOf = (elements) =>
        elements.map((each) => [each.getBoundingClientRect().toJSON(), each.scrollWidth, each.scrollHeight]);
      const elements = [...document.querySelectorAll('*')];
      const before = layoutOf(elements);
      const group = stage.add({ x: 50, y: 10, access: { label: 'Group' } });
      window.sprite = group.add({
        x: 30,
        y: 30,
        width: 40,
        height: 20,
        access: { role: 'button', label: 'Go' },
      });
      group.add({ x: 140, y: 80, width: 500, height: 500, access: { label: 'Overhang' } });
      await stage.flush();
      return [before, layoutOf(elements)];
    },
    [html, options],
  );
}

async function expectBox(page, expected) {
  const rounded = async () =>
    Object.values((await page.getByRole('button').boundingBox()) ?? {}).map(Math.round);
  await expect.poll(rounded).toEqual(expected);
}

const SQUARE = '<div id="box" style="width:400px;height:400px;margin:10px"></div><p>After</p>';
const CANVAS = '<canvas id="box" style="flex:none;width:200px;height:100px"></canvas>';

// The button is 40×20, at 80, 40 of the stage.
const PAGES = {
  'fit: none': [SQUARE, {}, [90, 50, 40, 20]],
  'fit: contain': [SQUARE, { fit: 'contain' }, [170, 190, 80, 40]],
  'fit: cover': [SQUARE, { fit: 'cover' }, [130, 170, 160, 80]],
  'fit: fill': [SQUARE, { fit: 'fill' }, [170, 170, 80, 80]],
  'a line of text': [`<p style="margin:0;font:0/0 serif">a${CANVAS}b</p>`, {}, [80, 40, 40, 20]],
  'a flex row with gaps': [
    `<div style="display:flex;gap:30px"><i style="width:5px"></i>${CANVAS}<b>After</b></div>`,
    {},
    [115, 40, 40, 20],
  ],
  'a turned and scaled ancestor': [
    '<div style="transform-origin:0 0;transform:translate(300px,0) rotate(90deg) scale(2)"><div id="box"></div></div>',
    {},
    [180, 160, 40, 80],
  ],
  'right to left': [
    '<div id="box" dir="rtl" style="width:300px;overflow:auto"></div>',
    {},
    [180, 40, 40, 20],
  ],
  'a border, padding and zoom': [
    '<canvas id="box" style="display:block;width:200px;border:3px solid;padding:7px;zoom:2"></canvas>',
    {},
    [180, 100, 80, 40],
  ],
};

for (const [name, [html, options, box]] of Object.entries(PAGES)) {
  test(`the mirror lies over its sprite and moves nothing: ${name}`, async ({ page }) => {
    const [before, after] = await mirrorIn(page, html, options);
    expect(after).toEqual(before);
    await expectBox(page, box);
  });
}

test('it follows a resize and the camera, and leaves out what `cover` crops', async ({ page }) => {
  await mirrorIn(page, SQUARE, { fit: 'cover' });
  await expect(page.getByRole('img', { name: 'Overhang' })).toHaveCount(0);
  await page.evaluate(() => (box.style.height = '200px'));
  await expectBox(page, [170, 90, 80, 40]);
  await expect(page.getByRole('img', { name: 'Overhang' })).toHaveCount(1);
  await page.evaluate(() => void stage.camera.set({ x: 110, zoom: 2 }));
  await expectBox(page, [90, 70, 160, 80]);
});

for (const display of ['block', 'flex']) {
  test(`it scrolls with a ${display} pane, which Tab scrolls to it`, async ({ page }) => {
    const pane = `display:${display};flex-direction:column;height:100px;overflow:auto`;
    const html = `<div id="pane" tabindex="-1" style="${pane}"><div style="flex:none;height:2000px"></div>${CANVAS}</div>`;
    const [before, after] = await mirrorIn(page, html);
    expect(after).toEqual(before);
    await page.evaluate(() => pane.scrollTo(0, 1980));
    await expectBox(page, [80, 60, 40, 20]);
    await page.evaluate(() => pane.scrollTo(0, 0));
    await page.keyboard.press('Tab');
    await expect(page.getByRole('button')).toBeInViewport();
  });
}

test('it hides and moves with its canvas', async ({ page }) => {
  await mirrorIn(
    page,
    `<div>${CANVAS}</div><div id="other" style="position:absolute;left:300px;top:0"></div>`,
  );
  await page.evaluate(() => (box.hidden = true));
  await expect(page.getByRole('button')).toHaveCount(0);
  await page.evaluate(() => {
    box.hidden = false;
    other.append(box);
  });
  await expectBox(page, [380, 40, 40, 20]);
});

test('it works inside <sprite-stage>, under a policy that forbids inline styles', async ({
  page,
  server,
}) => {
  server.routes.set('/strict', (_request, response) => {
    const policy = "default-src 'self'; worker-src blob:";
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy });
    response.end(
      '<!doctype html><script type="module" src="/dist/element.js"></script><sprite-stage></sprite-stage>',
    );
  });
  await page.goto(`${server.origin}/strict`);
  await page.evaluate(async () => {
    window.refused = [];
    addEventListener('securitypolicyviolation', ({ effectiveDirective }) => refused.push(effectiveDirective));
    const stage = await document.querySelector('sprite-stage').ready;
    const tabs = stage.add({ access: { role: 'toolbar', label: 'Tools' } });
    tabs.add({ width: 9, height: 9, access: { role: 'link', label: 'First' } });
    const go = tabs.add({ x: 30, y: 30, width: 40, height: 20, access: { role: 'button', label: 'Go' } });
    go.on('click', () => go.set({ x: 60 }));
    await stage.flush();
  });
  await expectBox(page, [38, 38, 40, 20]);
  for (const key of ['Tab', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expectBox(page, [68, 38, 40, 20]);
  await expect(page.getByRole('button')).toHaveCSS('outline-style', 'solid');
  expect(await page.evaluate(() => refused)).toEqual([]);
});

import { readFileSync } from 'node:fs';
import { focusedName, treeOf, violationsOf, walk } from './support/access.js';
import { expect, testInOneTab, test as testInOwnTab } from './support/fixtures.js';
import { heard, open } from './support/input.js';

const test = testInOneTab();

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    window.control = (label, props = {}, access = {}) => ({
      shape: 'rect',
      fill: 'teal',
      width: 20,
      height: 20,
      ...props,
      access: { role: 'button', label, ...access },
    });
  }),
);

test("the browser's tree has roles, names, states and nesting, and axe finds nothing wrong", async ({
  page,
}) => {
  await open(page, { label: 'Cockpit' }, () => {
    stage.add({ text: 'Engines', access: { role: 'heading' } });
    stage.add({ text: 'Not told of' });
    stage.add(control(undefined, {}, { description: 'Lights both' })).add({ text: 'Start' });
    const fuel = stage.add({ access: { label: 'Fuel' } }).add({});
    fuel.add(control('Pump', {}, { role: 'switch' }));
    fuel.add(control('Tanks', {}, { role: 'checkbox', checked: 'mixed' }));
    fuel.add(control('Flow', {}, { role: 'slider', value: 3, min: 1, max: 5 }));
    stage.add(control('Dump', {}, { disabled: true, pressed: true, expanded: false }));
    const list = stage.add({ access: { role: 'listbox', label: 'Port' } });
    list.add(control('<b>Oslo</b>', {}, { role: 'option', selected: true }));
    stage.add(control('Logo', {}, { role: undefined }));
    stage.add({ spans: ['Score ', { text: '0', fill: 'red' }], access: { live: true } });
  });
  expect(await treeOf(page)).toEqual([
    'image "Cockpit"',
    'heading "Engines" level=2',
    '  StaticText "Engines"',
    'button "Start" description=Lights both',
    'group "Fuel"',
    '  switch "Pump" checked=false',
    '  checkbox "Tanks" checked=mixed',
    '  slider "Flow" value=3 valuemax=5 valuemin=1',
    'button "Dump" disabled=true expanded=false pressed=true',
    'listbox "Port"',
    '  option "<b>Oslo</b>" selected=true',
    'image "Logo"',
    'generic "" live=polite',
    '  StaticText "Score 0"',
  ]);
  expect(await violationsOf(page)).toEqual([]);
});

test('a sprite is in the tree only while it shows, and the mirror ends with its stage', async ({ page }) => {
  const names = () =>
    page.evaluate(async () => {
      await stage.flush();
      return [...document.querySelectorAll('[role=button]')].map((element) => element.ariaLabel).join(' ');
    });
  await open(page, {}, () => {
    add('a', control('a'), add('group', {}));
    add('far', control('far', { x: 300 }));
    add('cut', control('cut', { y: 80 }), add('pane', { x: 100, width: 50, height: 50, clip: true }));
    add('sign', control('sign', { x: 150, y: 100, billboard: { minZoom: 1.1 } }));
  });
  expect(await names()).toBe('a');
  await page.evaluate(() => {
    sprites.group.set({ visible: false });
    sprites.cut.set({ y: 40 });
  });
  expect(await names()).toBe('cut');
  await page.evaluate(() => void stage.camera.set({ x: 230, y: 90, zoom: 1.1 }));
  expect(await names()).toBe('far sign');
  await page.evaluate(() => {
    sprites.far.set({ access: null });
    sprites.sign.remove();
  });
  expect(await names()).toBe('');
  await page.evaluate(() => stage.destroy());
  expect(await page.evaluate(() => document.body.innerHTML.trim())).toBe('<div></div>');
});

test('live text changes in the same element, also when an action ends on a running stage', async ({
  page,
}) => {
  await open(
    page,
    { autoStart: true },
    () => void add('score', { text: 'Ready', x: -500, access: { role: 'status' } }),
  );
  const region = await page.getByRole('status').elementHandle();
  await page.evaluate(
    () => void sprites.score.run(st.sequence(st.set({ text: 'Set' }), st.wait(20), st.set({ text: 'Go' }))),
  );
  await expect.poll(() => region.textContent()).toBe('Go');
});

test('Tab follows the tree and `order`, and Enter, Space and a screen reader click', async ({ page }) => {
  await open(page, {}, () => {
    add('b', control('b', { zIndex: -1, x: 40, y: 60 }));
    add('off', control('off', {}, { disabled: true }));
    add('c', control('c', { zIndex: -2 }));
    add('a', control('a', {}, { order: -1 }));
    hear(stage, ['focus', 'blur', 'click']);
    sprites.b.on('click', (event) => (window.clicked = { ...event, target: null }));
    document.body.style.height = '3000px';
  });
  expect(await walk(page, 'Tab', 'Tab', 'Enter', 'Space', 'Tab')).toEqual(['a', 'b', 'b', 'b', 'c']);
  await page.evaluate(() => {
    document.activeElement.blur();
    for (const name of ['a', 'off']) document.querySelector(`[aria-label=${name}]`).click();
  });
  expect((await heard(page)).join().replaceAll('stage ', '')).toBe(
    'focus a,blur a,focus b,click b,click b,blur b,focus c,blur c,click a',
  );
  expect(await page.evaluate(() => clicked)).toMatchObject({
    x: 50,
    y: 70,
    localX: 10,
    clientY: 70,
    pointerType: '',
  });
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('the pointer goes through to the canvas, and the keyboard goes on from what it pressed', async ({
  page,
}) => {
  await open(page, {}, () => {
    for (const [i, name] of ['a', 'b', 'c'].entries()) add(name, control(name, { x: 50 * i }));
    hear(stage, ['click']);
  });
  expect(await page.evaluate(() => document.elementFromPoint(60, 10) === stage.canvas)).toBe(true);
  await page.mouse.click(60, 10);
  expect(await heard(page)).toEqual(['stage click b']);
  expect(await focusedName(page)).toBe('b');
  await expect(page.getByRole('button', { name: 'b' })).toHaveCSS('outline-style', 'none');
  expect(await walk(page, 'Tab')).toEqual(['c']);
});

test('on an overlay, the presses that a screen reader makes up give one click', async ({ page }) => {
  await open(page, { overlay: true }, () => hear(add('a', control('a')), ['click']));
  await page.getByRole('button').evaluate((element) => {
    for (const type of ['pointerdown', 'pointerup', 'click'])
      element.dispatchEvent(
        new PointerEvent(type, { clientX: 10, clientY: 10, bubbles: true, composed: true }),
      );
  });
  expect(await heard(page)).toEqual(['a click a']);
});

test('the ring shows around the focused sprite and follows it', async ({ page }) => {
  const ringAt = async (x, y) => {
    const png = (await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).toString('base64');
    return page.evaluate(async (png) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(
        await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob()),
        0,
        0,
      );
      return context.getImageData(0, 0, 1, 1).data.join() === '16,16,16,255';
    }, png);
  };
  await open(page, { background: 'gold' }, () => void add('a', control('a', { x: 50, y: 50 })));
  expect(await ringAt(47, 60)).toBe(false);
  await walk(page, 'Tab');
  expect(await ringAt(47, 60)).toBe(true);
  await page.evaluate(() => {
    sprites.a.set({ x: 100 });
    return stage.flush();
  });
  expect([await ringAt(47, 60), await ringAt(97, 60)]).toEqual([false, true]);
});

test('a collection is one Tab stop, with arrow keys through all of its 5,000 rows', async ({ page }) => {
  await open(page, {}, () => {
    const parent = stage.add({ access: { role: 'listbox', label: 'Fleet' } });
    const fleet = stage.addCollection({
      parent,
      key: (id) => id,
      props: (id) =>
        control(`${id}`, { x: id % 180, y: (id * 7) % 180 }, { role: 'option', disabled: id === 2 }),
    });
    fleet.sync(Array.from({ length: 5000 }, (_, id) => id));
    fleet.on('click', ({ key }) => log.push(key));
    stage.add(control('After'));
  });
  expect(
    await walk(page, 'Tab', 'ArrowDown', 'ArrowRight', 'Tab', 'Shift+Tab', 'End', 'ArrowDown', 'PageUp'),
  ).toEqual(['0', '1', '3', 'After', '3', '4999', '4999', '4989']);
  await expect(page.locator(':focus')).toHaveAttribute('aria-posinset', '4990');
  await expect(page.locator(':focus')).toHaveAttribute('aria-setsize', '5000');
  expect(await page.getByRole('option').count()).toBeLessThan(500);
  // Keys that outrun the worker's answers all count.
  await page.evaluate(() => {
    for (const key of [...Array(40).fill('PageUp'), 'Enter'])
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  expect(await heard(page)).toEqual([4589]);
  expect(await focusedName(page)).toBe('4589');
});

test('a row hands on the focus as its exit begins, and is back in the tree if it returns', async ({
  page,
}) => {
  await open(page, {}, () => {
    window.rows = stage.addCollection({
      key: (name) => name,
      props: (name) => control(name, { draggable: true }),
      exit: st.tween({ alpha: 0 }, 1000),
    });
    rows.sync(['a', 'b', 'c']);
  });
  expect(await walk(page, 'Tab', 'ArrowRight', 'Shift+ArrowRight')).toEqual(['a', 'b', 'b']);
  expect(await page.evaluate(async () => (await rows.get('b').get()).x)).toBe(10);
  await page.evaluate(() => void rows.sync(['a', 'c']));
  expect(await focusedName(page)).toBe('c');
  await page.evaluate(() => void rows.sync(['a', 'b', 'c']));
  await focusedName(page);
  expect(await walk(page, 'ArrowLeft')).toEqual(['b']);
});

test('the controls inside a row leave the tree for as long as it is in its exit', async ({ page }) => {
  await open(page, {}, () => {
    window.rows = stage.addCollection({ key: (name) => name, props: () => ({}), exit: st.wait(1000) });
    rows.sync(['a', 'b']);
    for (const name of 'ab') rows.get(name).add(control(name));
  });
  expect(await walk(page, 'Tab')).toEqual(['a']);
  await page.evaluate(() => void rows.sync(['b']));
  expect(await focusedName(page)).toBe('b');
  await expect(page.getByRole('button')).toHaveCount(1);
  await page.evaluate(() => void rows.sync(['a', 'b']));
  await expect(page.getByRole('button')).toHaveCount(2);
});

test('radio buttons start at the checked one, wrap, and click; a slider asks for values', async ({
  page,
}) => {
  await open(page, {}, () => {
    const group = stage.add({ access: { role: 'radiogroup', label: 'Size' } });
    for (const name of 'SML') add(name, control(name, {}, { role: 'radio', checked: name === 'M' }), group);
    hear(stage, ['click']);
    const slider = stage.add(control('Gain', {}, { role: 'slider', value: 0.2, max: 1, step: 0.1 }));
    slider.on('change', ({ data }) => log.push(data));
  });
  expect(await walk(page, 'Tab', 'ArrowRight', 'ArrowRight', 'Tab')).toEqual(['M', 'L', 'S', 'Gain']);
  await walk(page, 'ArrowUp', 'ArrowLeft', 'Home', 'End');
  expect(await heard(page)).toEqual(['stage click L', 'stage click S', 0.3, 0.1, 0, 1]);
});

test('arrow keys drag along the screen, whatever turns the sprite, with the events of a drag', async ({
  page,
}) => {
  await open(page, {}, () => {
    const table = stage.add({ x: 100, y: 100, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 });
    add('piece', control('piece', { draggable: true }, { role: undefined }), table);
    hear(sprites.piece, ['dragstart', 'drag', 'dragend']);
  });
  await walk(page, 'Tab');
  for (const [motion, key] of [
    ['down', 'ArrowRight'],
    ['down', 'ArrowRight'],
    ['up', 'ArrowRight'],
    ['down', 'ArrowUp'],
  ]) {
    await page.keyboard[motion](key);
    // The page hears only the latest of the drags in one report.
    await page.evaluate(() => stage.flush());
  }
  await page.evaluate(() => document.activeElement.blur());
  expect((await heard(page)).map((line) => line.split(' ')[1]).join()).toBe(
    'dragstart,drag,drag,dragend,dragstart,drag,dragend',
  );
  await page.keyboard.up('ArrowUp');
  const { x, y } = await page.evaluate(() => sprites.piece.toStage(0, 0));
  expect([Math.round(x), Math.round(y)]).toEqual([120, 90]);
});

test('focus survives reordering and moves, passes to a neighbour, and at last stays on the stage', async ({
  page,
}) => {
  await open(page, { label: 'Board' }, () => {
    for (const name of 'abcd') add(name, control(name));
    add('tray', { access: { label: 'tray' } });
    document.body.appendChild(document.createElement('button')).textContent = 'Next';
  });
  await walk(page, 'Tab', 'Tab');
  const after = async (change) => {
    await page.evaluate(change);
    return focusedName(page);
  };
  await page.evaluate(() => hear(stage, ['focus', 'blur']));
  expect(await after(() => void sprites.b.set(control('b', {}, { order: 1 })))).toBe('b');
  expect(
    await page.getByRole('button').evaluateAll((all) => all.map((each) => each.ariaLabel).join('')),
  ).toBe('acdb');
  expect(
    await after(() => {
      sprites.b.remove();
      sprites.tray.add(sprites.b);
    }),
  ).toBe('b');
  expect(await after(() => void sprites.b.set({ x: 900 }))).toBe('b');
  expect(await heard(page)).toEqual([]);
  expect(await after(() => sprites.b.destroy())).toBe('d');
  expect(await after(() => void sprites.d.set({ visible: false }))).toBe('c');
  expect(await heard(page)).toEqual(['stage focus d', 'stage blur d', 'stage focus c']);
  expect(
    await after(() => {
      sprites.a.remove();
      sprites.c.remove();
    }),
  ).toBe('Board');
  expect(await walk(page, 'Tab')).toEqual(['Next']);
  expect(await after(() => void stage.add(control('OK', {}, { autofocus: true })))).toBe('OK');
});

test('a dialog gives the focus back to the sprite that opened it', async ({ page }) => {
  await open(page, {}, () => {
    const main = stage.add({});
    const [, opener] = ['a', 'Open', 'c'].map((name) => main.add(control(name)));
    opener.on('click', () => {
      const dialog = stage.add({ access: { role: 'dialog', label: 'Sure?' } });
      dialog.add(control('No', {}, { autofocus: true }));
      dialog.add(control('Yes'));
      main.set({ visible: false });
      dialog.on('click', () => {
        dialog.destroy();
        main.set({ visible: true });
      });
    });
  });
  expect(await walk(page, 'Tab', 'Tab', 'Enter', 'Tab', 'Enter')).toEqual(['a', 'Open', 'No', 'Yes', 'Open']);
});

test("the stage's keys are heard and captured while a sprite has the focus", async ({ page }) => {
  await open(page, { capture: { keys: true } }, () => {
    add('a', control('a', {}, { role: 'checkbox' }));
    stage.on('keydown', ({ key }) => log.push(key));
    addEventListener('keydown', (event) => (window.prevented = event.defaultPrevented));
  });
  await walk(page, 'Tab', 'w', 'ArrowDown');
  expect(await heard(page)).toEqual(['Tab', 'w', 'ArrowDown']);
  expect(await page.evaluate(() => prevented)).toBe(true);
});

test('a camera with controls pans to the sprite that takes the focus', async ({ page }) => {
  await open(page, {}, () => {
    stage.camera.set({ zoom: 2, controls: { pan: true } });
    add('far', control('far', { x: 1000, y: 90 }));
  });
  await page.getByRole('button').focus();
  await focusedName(page);
  expect(await page.getByRole('button').boundingBox()).toEqual({ x: 136, y: 80, width: 40, height: 40 });
});

test('a class in a worker has access from its constructor, and hears the keyboard', async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Lamp extends Sprite {
        access = 'a field of its own';
        constructor() {
          super({ width: 9, height: 9, access: { role: 'switch', label: 'Lamp' } });
          this.on('click', () => this.set({ access: { ...this.get().access, checked: true } }));
        }
      }
      serve({ Lamp });
    });
    window.stage = await makeStage({ worker });
    stage.spawn('Lamp');
  });
  await page.getByRole('switch').press('Space');
  await expect(page.getByRole('switch')).toBeChecked();
});

test('a sprite that another thread adds is mirrored', async ({ page }) => {
  await open(page, {}, () => {
    const source = `import { attach } from '${location.origin}/dist/remote.js';
      onmessage = async ({ ports }) => {
        const { stage } = await attach(ports[0]);
        const sprite = stage.add({ text: 'Ping', access: { role: 'button' } });
        sprite.on('click', () => sprite.set({ text: 'Pong' }));
      };`;
    window.feed = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), {
      type: 'module',
    });
    feed.postMessage(null, [stage.connect()]);
  });
  await page.getByRole('button', { name: 'Ping' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Pong' })).toBeFocused();
});

test('a bad field is named, and the sprite keeps what it had', async ({ page }) => {
  await open(page, {}, () => {
    stage.on('error', ({ message }) => log.push(message));
    add('a', control('a'));
    for (const access of [{ role: 'buton' }, { lable: 'x' }, { value: '3' }, { live: 'loud' }])
      sprites.a.set({ access });
  });
  expect(await heard(page)).toEqual([
    'access has no role "buton". Did you mean "button"?',
    expect.stringContaining('access has no field "lable". Did you mean "label"?'),
    'access.value must be a finite number, not "3".',
    'access.live must be true or false or "off" or "polite" or "assertive", not "loud".',
  ]);
  await expect(page.getByRole('button', { name: 'a' })).toHaveCount(1);
});

testInOwnTab(
  'a page fetches the mirror only once it needs one, and other sprites moving leave it alone',
  async ({ page }) => {
    const fetched = () =>
      page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /mirror/.test(name)));
    await open(page, {}, () => void add('mover', { shape: 'rect', width: 5, height: 5 }));
    expect(await fetched()).toBe(false);
    const writes = await page.evaluate(async () => {
      stage.add(control('still'));
      await stage.flush();
      let writes = 0;
      new MutationObserver(() => writes++).observe(document.body, {
        subtree: true,
        attributes: true,
        childList: true,
      });
      sprites.mover.run(st.tween({ x: 100 }, 100));
      for (let i = 0; i < 5; i++) await stage.step(16);
      return writes;
    });
    expect([await fetched(), writes]).toEqual([true, 0]);
  },
);

testInOwnTab("`preload` fetches the page's own code for what it names", async ({ page }) => {
  const fetchedWith = (preload) =>
    page.evaluate(async (preload) => {
      await makeStage({ preload });
      const names = performance.getEntriesByType('resource').map(({ name }) => name.split('/').pop());
      return ['mirror', 'pins', 'gamepads', 'video'].filter((name) => names.includes(`${name}.js`));
    }, preload);
  expect(await fetchedWith(['timelines'])).toEqual([]);
  expect(await fetchedWith(['access'])).toEqual(['mirror']);
  expect(await fetchedWith('all')).toEqual(['mirror', 'pins', 'gamepads', 'video']);
});

test("the manual's button works by keyboard", async ({ page }) => {
  const [, recipe] = /```ts\n(.*?)```/s.exec(readFileSync('docs/accessibility.md', 'utf8'));
  await open(page, { width: 300 }, `(() => { ${recipe} })()`);
  expect(await walk(page, 'Tab')).toEqual(['Sound']);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { pressed: true })).toBeFocused();
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { pressed: false })).toBeFocused();
  expect(await violationsOf(page)).toEqual([]);
});

import { expect, test } from './support/fixtures';
import { fingersOn, heard, open } from './support/input';

const PRESSES = ['pointerdown', 'pointerup', 'pointercancel', 'click'];
const HOVERS = ['pointerover', 'pointerout', 'pointerenter', 'pointerleave'];
const DRAGS = ['dragstart', 'drag', 'dragend', 'click'];

test('a press tells where it is in every space, and bubbles to the stage', async ({ page }) => {
  await open(page, {}, () => {
    stage.canvas.style.margin = '7px 0 0 11px';
    const deck = add('deck', { x: 40, y: 20, scaleX: 2, scaleY: 2 });
    const gun = add('gun', { x: 20, rotation: Math.PI / 2, width: 20, height: 10 }, deck);
    for (const each of [stage, deck, gun]) hear(each, ['pointerdown']);
    gun.on('pointerdown', ({ target, stopPropagation, ...fields }) => Object.assign(window, { fields }));
  });
  await page.keyboard.down('Shift');
  await page.mouse.click(11 + 72, 7 + 50, { button: 'middle' });
  await page.mouse.click(11 + 5, 7 + 5);
  expect(await heard(page)).toEqual([
    'gun pointerdown gun',
    'deck pointerdown gun',
    'stage pointerdown gun',
    'stage pointerdown',
  ]);
  const near = (value) => expect.closeTo(value, 6);
  expect(await page.evaluate(() => fields)).toMatchObject({
    x: near(72),
    y: near(50),
    localX: near(15),
    localY: near(4),
    worldX: near(72),
    worldY: near(50),
    clientX: 83,
    clientY: 57,
    button: 1,
    shiftKey: true,
    ctrlKey: false,
    pointerType: 'mouse',
  });
});

test('a pressed sprite keeps the pointer off the canvas, and a swipe is no click', async ({ page }) => {
  await open(page, {}, (types) => hear(add('a', { width: 80, height: 80 }), types), PRESSES);
  await page.mouse.click(10, 10);
  expect(await heard(page)).toEqual(['a pointerdown a', 'a pointerup a', 'a click a']);
  for (const end of [10, 400]) {
    await page.mouse.move(10, 10);
    await page.mouse.down();
    await page.mouse.move(60, 10);
    await page.mouse.move(end, 10);
    await page.mouse.up();
    expect(await heard(page)).toEqual(['a pointerdown a', 'a pointerup a']);
  }
});

test('hover and cursor follow the pointer, and sprites that move under a still one', async ({ page }) => {
  await open(
    page,
    {},
    (types) => {
      const card = add('card', { width: 50, height: 50, cursor: 'pointer' });
      add('icon', { x: 30, width: 20, height: 20 }, card);
      hear(card, types);
    },
    HOVERS,
  );
  const cursor = () => page.evaluate(() => stage.canvas.style.cursor);
  await page.mouse.move(10, 10);
  expect(await heard(page)).toEqual(['card pointerover card', 'card pointerenter card']);
  await page.mouse.move(40, 10);
  expect(await heard(page)).toEqual(['card pointerout card', 'card pointerover icon']);
  expect(await cursor()).toBe('pointer');

  await page.evaluate(() => void sprites.card.set({ y: 100 }));
  expect(await heard(page)).toEqual(['card pointerout icon', 'card pointerleave card']);
  expect(await cursor()).toBe('');
  await page.evaluate(() => {
    sprites.card.run(st.tween({ y: 0 }, 100));
    return stage.step(100);
  });
  expect(await heard(page)).toEqual(['card pointerover icon', 'card pointerenter card']);
  await page.mouse.move(400, 10);
  expect(await heard(page)).toEqual(['card pointerout icon', 'card pointerleave card']);
});

test('a sprite added under a pointer that was already still is hovered', async ({ page }) => {
  await open(page, {}, () => {});
  await page.mouse.move(10, 10);
  await page.evaluate(() => hear(add('a', { width: 50, height: 50 }), ['pointerenter', 'pointermove']));
  expect(await heard(page)).toEqual(['a pointerenter a']);
});

test('a drag keeps its grip in a turned and scaled parent', async ({ page }) => {
  await open(
    page,
    {},
    (types) => {
      const table = add('table', { x: 100, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 });
      const card = add('card', { x: 10, y: 10, draggable: true }, table);
      add('face', { width: 20, height: 20 }, card);
      hear(card, types);
    },
    DRAGS,
  );
  await page.mouse.move(70, 30);
  await page.mouse.down();
  await page.mouse.move(72, 30);
  expect(await heard(page)).toEqual([]);
  await page.mouse.move(110, 90);
  await page.mouse.up();
  await page.mouse.move(20, 20);
  expect(await heard(page)).toEqual(['card dragstart card', 'card drag card', 'card dragend card']);
  const { x, y } = await page.evaluate(() => sprites.card.get());
  expect([x, y]).toEqual([expect.closeTo(40), expect.closeTo(-10)]);
});

test('a drag listener that holds a sprite back has the last word', async ({ page }) => {
  await open(page, {}, () => {
    const knob = add('knob', { width: 20, height: 20, draggable: true });
    knob.on('drag', () => knob.set({ y: 0 }));
  });
  await page.mouse.move(10, 10);
  await page.mouse.down();
  await page.mouse.move(60, 90);
  await heard(page);
  const knob = await page.evaluate(() => stage.step(16).then(() => sprites.knob.get()));
  expect(knob).toMatchObject({ x: 50, y: 0 });
});

test('a press whose release never arrives is cancelled, and the next one clicks', async ({ page }) => {
  await open(page, {}, (types) => hear(add('a', { width: 80, height: 80 }), types), PRESSES);
  await page.evaluate(() =>
    addEventListener('pointerup', (event) => event.stopPropagation(), { capture: true, once: true }),
  );
  await page.mouse.click(10, 10);
  await page.mouse.click(60, 60);
  expect(await heard(page)).toEqual(
    ['pointerdown', 'pointercancel', 'pointerdown', 'pointerup', 'click'].map((type) => `a ${type} a`),
  );
});

test('the items of a batch are hovered, clicked and dragged one by one', async ({ page }) => {
  await open(page, {}, async () => {
    const image = await stage.loadImage(imageData(20, 20, [255, 0, 0, 255]));
    const batch = stage.addBatch(2, { image, x: [0, 20], draggable: true });
    for (const type of ['pointerenter', 'pointerleave', 'click'])
      batch.on(type, ({ index, localX }) => log.push(`${type} ${index} ${Math.round(localX)}`));
  });
  await page.mouse.move(5, 5);
  expect(await heard(page)).toEqual(['pointerenter 0 5']);
  await page.mouse.click(27, 5);
  expect(await heard(page)).toEqual(['pointerleave 0 27', 'pointerenter 1 7', 'click 1 7']);
  await page.mouse.down();
  await page.mouse.move(107, 55);
  await page.mouse.up();
  expect(await heard(page)).toEqual([]);
  const indices = await page.evaluate(() =>
    Promise.all([1, 21, 101].map(async (x) => (await stage.pick(x, x > 100 ? 51 : 1))?.index)),
  );
  expect(indices).toEqual([0, undefined, 1]);
});

test('two fingers drag two sprites, and the page that gave up touch does not scroll', async ({ page }) => {
  await open(page, { capture: { touch: true } }, () => {
    document.body.style.height = '3000px';
    for (const x of [0, 100]) add(`at${x}`, { x, y: 150, width: 40, height: 40, draggable: true });
  });
  const fingers = await fingersOn(page);
  await fingers('touchStart', [10, 160], [110, 160]);
  await fingers('touchMove', [20, 100], [120, 120]);
  await fingers('touchMove', [30, 20], [150, 60]);
  await fingers('touchEnd');
  await heard(page);
  const places = await page.evaluate(async () => [await sprites.at0.get(), await sprites.at100.get()]);
  expect(places).toMatchObject([
    { x: 20, y: 10 },
    { x: 140, y: 50 },
  ]);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('by default a tap clicks, and a swipe scrolls the page and cancels', async ({ page }) => {
  await open(
    page,
    {},
    (types) => {
      document.body.style.height = '3000px';
      hear(add('a', { width: 200, height: 200 }), [...types, 'pointerleave']);
    },
    PRESSES,
  );
  const fingers = await fingersOn(page);
  await fingers('touchStart', [50, 150]);
  await fingers('touchEnd');
  expect(await heard(page)).toEqual(['a pointerdown a', 'a pointerup a', 'a click a', 'a pointerleave a']);
  await fingers('touchStart', [50, 150]);
  for (const y of [120, 90, 60]) await fingers('touchMove', [50, y]);
  await fingers('touchEnd');
  expect(await heard(page)).toEqual(['a pointerdown a', 'a pointercancel a', 'a pointerleave a']);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

for (const captured of [false, true]) {
  test(`the wheel and keys are heard, and the page ${captured ? 'gives them up' : 'keeps them'}`, async ({
    page,
  }) => {
    await open(page, captured ? { capture: { wheel: true, keys: ['Space'] } } : {}, () => {
      add('a', { width: 50, height: 50 }).on('wheel', ({ deltaY }) => log.push(`wheel ${deltaY}`));
      stage.on('keydown', ({ code }) => log.push(code));
      window.prevented = [];
      for (const type of ['wheel', 'keydown'])
        addEventListener(type, (event) => prevented.push(event.defaultPrevented));
    });
    await page.mouse.move(10, 10);
    await page.mouse.wheel(0, 30);
    await page.waitForFunction(() => prevented.length === 1);
    await page.keyboard.press('Space');
    await page.keyboard.press('ArrowDown');
    expect(await heard(page)).toEqual(['wheel 30', 'Space', 'ArrowDown']);
    expect(await page.evaluate(() => prevented)).toEqual([captured, captured, false]);
  });
}

test('alpha hits follow the pixels of a trimmed, turned and flipped frame', async ({ page }) => {
  const rows = await page.evaluate(async () => {
    const stage = await makeStage();
    // Upright, the stored pixels are 4×2 with only the top-left two opaque. The sheet holds them turned clockwise.
    const image = imageData(2, 4, (x, y) => [0, 0, 0, x === 1 && y < 2 ? 255 : 9]);
    const frame = {
      frame: { x: 0, y: 0, w: 4, h: 2 },
      rotated: true,
      trimmed: true,
      spriteSourceSize: { x: 1, y: 1, w: 4, h: 2 },
      sourceSize: { w: 6, h: 3 },
    };
    const atlas = await stage.loadAtlas({ frames: { a: frame }, meta: {} }, { image });
    const sprite = stage.add({ image: atlas.frame('a'), hitArea: 'alpha', scaleX: 10, scaleY: 10 });
    const row = async (y) =>
      (await Promise.all([5, 15, 25, 35, 45, 55].map((x) => stage.pick(x, y))))
        .map((hit) => (hit ? '#' : '.'))
        .join('');
    const rows = [await row(5), await row(15), await row(25)];
    sprite.set({ flipX: true });
    return [...rows, await row(15)];
  });
  expect(rows).toEqual(['......', '.##...', '......', '...##.']);
});

test('the page hears of a collision that its own write causes on an idle stage', async ({ page }) => {
  await open(page, { autoStart: true }, () => {
    add('ship', { width: 10, height: 10, tags: ['ship'] });
    add('rock', { x: 50, width: 10, height: 10, tags: ['rock'] });
    stage.onCollision('ship', 'rock', (a, b) => log.push(`${names.get(a)} ${names.get(b)}`));
  });
  const isIdle = () =>
    page.evaluate(async () => {
      const { ticks } = await stage.stats();
      await new Promise((resolve) => setTimeout(resolve, 150));
      return ticks > 0 && ticks === (await stage.stats()).ticks;
    });
  await expect.poll(isIdle).toBe(true);
  await page.evaluate(() => void sprites.ship.set({ x: 45 }));
  await expect.poll(() => page.evaluate(() => log)).toEqual(['ship rock']);
  await expect.poll(isIdle).toBe(true);
});

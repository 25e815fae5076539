// What becomes of a hover or a drag whose sprite goes away.
import { expect, test } from './support/fixtures';
import { heard, open } from './support/input';

/** The mouse rests on `icon`, in `card`, in `deck`. Each, and the stage, hears of `types`. */
async function hoverOverIcon(page, types) {
  await open(
    page,
    {},
    (types) => {
      const deck = add('deck', { x: 10 });
      const card = add('card', { x: 10, draggable: true }, deck);
      const icon = add('icon', { width: 40, height: 40 }, card);
      add('table', { x: 10 });
      for (const each of [stage, deck, card, icon, sprites.table]) hear(each, types);
    },
    types,
  );
  await page.mouse.move(25, 10);
  await heard(page);
}

const outOf = (...listeners) => listeners.map((name) => `${name} pointerout icon`);
const leaving = (...listeners) => listeners.map((name) => `${name} pointerleave ${name}`);
const ALL = [...outOf('icon', 'card', 'deck', 'stage'), ...leaving('icon', 'card', 'deck')];

for (const [name, method, expected] of [
  ['icon', 'remove', ALL],
  ['card', 'remove', ALL],
  ['icon', 'destroy', [...outOf('card', 'deck', 'stage'), ...leaving('card', 'deck')]],
  ['card', 'destroy', [...outOf('deck', 'stage'), ...leaving('deck')]],
]) {
  test(`${name}.${method}() under the pointer tells the ancestors that are left`, async ({ page }) => {
    await hoverOverIcon(page, ['pointerout', 'pointerleave']);
    await page.evaluate(
      ([name, method]) => {
        stage.on('pointerout', ({ localX }) => Object.assign(window, { localX }));
        sprites[name][method]();
      },
      [name, method],
    );
    await page.waitForFunction(() => window.localX !== undefined);
    expect(await heard(page)).toEqual(expected);
    expect(await page.evaluate(() => localX)).toBeCloseTo(5);
  });
}

test('a hovered sprite that changes parents leaves the old one and enters the new', async ({ page }) => {
  await hoverOverIcon(page, ['pointerout', 'pointerleave', 'pointerenter']);
  await page.evaluate(() => void sprites.table.add(sprites.card));
  expect(await heard(page)).toEqual([
    ...outOf('icon', 'card', 'deck', 'stage'),
    ...leaving('deck'),
    'table pointerenter table',
  ]);
});

test('the pointerout of a removed sprite can be stopped on its way', async ({ page }) => {
  await hoverOverIcon(page, ['pointerout']);
  await page.evaluate(() => {
    sprites.card.on('pointerout', (event) => event.stopPropagation());
    sprites.icon.remove();
  });
  expect(await heard(page)).toEqual(outOf('icon', 'card'));
});

for (const [method, listeners] of [
  ['remove', ['card', 'deck', 'stage']],
  ['destroy', ['deck', 'stage']],
]) {
  test(`a drag still ends after ${method}()`, async ({ page }) => {
    await hoverOverIcon(page, ['dragend']);
    await page.mouse.down();
    await page.mouse.move(80, 80);
    await heard(page);
    await page.evaluate((method) => void sprites.card[method](), method);
    await heard(page);
    await page.mouse.up();
    expect(await heard(page)).toEqual(listeners.map((name) => `${name} dragend card`));
  });
}

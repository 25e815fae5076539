import { expect, test } from './support/fixtures';
import { heard, open } from './support/input';

/** Has `sent` list the type of each input that is posted to the worker. */
function spyOnWorker() {
  const { postMessage } = Worker.prototype;
  window.sent = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    sent.push(...(JSON.stringify(message).match(/(?<="type":")(pointer\w+|key\w+|wheel)/g) ?? []));
    postMessage.call(this, message, ...rest);
  };
}

async function useEverything(page) {
  await page.mouse.move(30, 30, { steps: 3 });
  await page.mouse.click(10, 10);
  await page.mouse.wheel(0, 10);
  await page.keyboard.press('a');
  await heard(page);
  return page.evaluate(() => sent.splice(0));
}

/** Gives the page a `stage` whose worker serves Player, a sprite that writes down what it hears. */
function openWithPlayer(page) {
  return page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Player extends Sprite {
        log = [];
        listen(type) {
          this.on(type, (event) => this.log.push(`${type} ${event.key ?? event.localX}`));
        }
        listenSoon(type) {
          setTimeout(() => this.listen(type), 50);
        }
        read(...keys) {
          return {
            log: this.log,
            held: keys.filter((key) => this.stage.isKeyDown(key)),
            pointer: this.stage.pointer,
          };
        }
        readLog() {
          return this.log;
        }
      }
      serve({ Player });
    });
    window.log = [];
    window.stage = await makeStage({ worker, renderer: 'canvas2d' });
    window.player = stage.spawn('Player', { width: 50, height: 50 });
    window.press = () =>
      stage.canvas.dispatchEvent(new PointerEvent('pointerdown', { clientX: 5, clientY: 5, pointerId: 1 }));
    await stage.flush();
  });
}

test('only the kinds of input that someone listens for are sent', async ({ page }) => {
  await open(page, {}, () => void add('a', { width: 50, height: 50, tags: ['a'] }).on('custom', () => {}));
  await page.evaluate(spyOnWorker);
  expect(await useEverything(page)).toEqual([]);
  await page.evaluate(() => {
    window.stop = sprites.a.on('click', () => log.push('click'));
  });
  expect(await heard(page)).toEqual([]);
  expect(await useEverything(page)).toEqual(['pointerdown', 'pointerup']);
  await page.evaluate(() => stop());
  await heard(page);
  expect(await useEverything(page)).toEqual([]);
});

test("a frame's moves are sent as one for each pointer, before a press that follows them", async ({
  page,
}) => {
  await open(page, {}, () => {
    for (const type of ['pointermove', 'pointerdown'])
      stage.on(type, ({ pointerId, x }) => log.push(`${type} ${pointerId} ${x}`));
  });
  await page.evaluate(spyOnWorker);
  await page.evaluate(async () => {
    const raise = (type, pointerId, clientX) =>
      stage.canvas.dispatchEvent(new PointerEvent(type, { pointerId, clientX }));
    for (let x = 0; x < 100; x++) await raise('pointermove', x % 2, x);
    raise('pointerdown', 1, 99);
  });
  expect(await heard(page)).toEqual(['pointermove 0 98', 'pointermove 1 99', 'pointerdown 1 99']);
  expect(await page.evaluate(() => sent)).toEqual(['pointermove', 'pointermove', 'pointerdown']);
});

test('a listener of the page hears an event of the same task, and none from before it', async ({ page }) => {
  await openWithPlayer(page);
  const count = await page.evaluate(async () => {
    let count = 0;
    press();
    player.on('pointerdown', () => count++);
    press();
    await stage.flush();
    return count;
  });
  expect(count).toBe(1);
});

test('a listener that a call adds hears an event that follows the call at once', async ({ page }) => {
  await openWithPlayer(page);
  await page.evaluate(() => {
    player.call('listen', 'pointerdown');
    press();
  });
  await heard(page);
  expect(await page.evaluate(() => player.call('readLog'))).toEqual(['pointerdown 5']);
});

test('a listener that the worker adds while the page is blocked hears the next event', async ({ page }) => {
  await openWithPlayer(page);
  await page.evaluate(async () => {
    await player.call('listenSoon', 'pointerdown');
    // Longer than the page trusts a call for.
    for (const end = Date.now() + 1500; Date.now() < end; );
    press();
  });
  await heard(page);
  expect(await page.evaluate(() => player.call('readLog'))).toEqual(['pointerdown 5']);
});

test('worker sprites know the held keys and the pointer, and a blur releases the keys', async ({ page }) => {
  await openWithPlayer(page);
  const read = async () => {
    await heard(page);
    return page.evaluate(() => player.call('read', 'a', 'KeyA', 'ArrowLeft', 'b'));
  };
  await page.evaluate(() => player.call('listen', 'keyup'));
  expect(await read()).toEqual({ log: [], held: [], pointer: null });
  await page.keyboard.down('A');
  await page.keyboard.down('ArrowLeft');
  await page.mouse.move(70, 80);
  await page.mouse.down();
  expect(await read()).toEqual({
    log: [],
    held: ['a', 'KeyA', 'ArrowLeft'],
    pointer: { x: 70, y: 80, down: true },
  });
  await page.keyboard.up('ArrowLeft');
  await page.mouse.up();
  expect(await read()).toMatchObject({ held: ['a', 'KeyA'], pointer: { down: false } });
  await page.evaluate(() => {
    document.body.appendChild(document.createElement('iframe')).contentWindow.focus();
  });
  expect(await read()).toMatchObject({ log: ['keyup ArrowLeft', 'keyup A'], held: [] });
});

test("keys typed into a form field are not the stage's, even if it captures them", async ({ page }) => {
  await open(page, { capture: { keys: true } }, () => {
    hear(stage, ['keydown', 'keyup']);
    const host = document.body.appendChild(document.createElement('div'));
    host.attachShadow({ mode: 'open' }).innerHTML = '<input><p contenteditable>-</p>';
  });
  await page.keyboard.down('x');
  for (const field of ['p', 'input']) {
    await page.focus(field);
    await page.keyboard.type('a b');
  }
  await page.keyboard.up('x');
  expect(await heard(page)).toEqual(['stage keydown', 'stage keyup']);
  expect(await page.inputValue('input')).toBe('a b');
});

test('the first question knows of a key that was held long before, and no event is made of it', async ({
  page,
}) => {
  await openWithPlayer(page);
  await page.keyboard.down('a');
  for (let i = 0; i < 20; i++) await page.keyboard.press('b');
  await heard(page);
  expect(await page.evaluate(() => player.call('read', 'a', 'b'))).toMatchObject({ held: ['a'] });
  await page.evaluate(() => {
    dispatchEvent(new KeyboardEvent('keydown', { key: 'c' }));
    stage.on('keydown', ({ key }) => log.push(key));
  });
  expect(await heard(page)).toEqual([]);
});

test('the pointer is known to be down although it was pressed before anyone asked', async ({ page }) => {
  await openWithPlayer(page);
  await page.mouse.move(70, 80);
  await page.mouse.down();
  // Longer than the page trusts a spawn for, after which the press is no event.
  await page.waitForTimeout(1100);
  await page.evaluate(() => player.call('read'));
  await heard(page);
  expect((await page.evaluate(() => player.call('read'))).pointer).toEqual({ x: 70, y: 80, down: true });
});

test('an action sees a key that was tapped between two steps, once', async ({ page }) => {
  await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Gun extends Sprite {
        action() {
          if (this.stage.isKeyDown('Space')) this.x++;
        }
      }
      serve({ Gun });
    });
    window.stage = await makeStage({ worker, renderer: 'canvas2d' });
    window.gun = stage.spawn('Gun');
    await stage.flush();
  });
  await page.keyboard.press('Space');
  const shots = await page.evaluate(async () => {
    await stage.flush();
    for (let i = 0; i < 3; i++) await stage.step(16);
    return (await gun.get()).x;
  });
  expect(shots).toBe(1);
});

test.describe('captured keys', () => {
  const KEYS = ['Space', 'Enter', 'ArrowDown', 'ArrowRight'];
  const TALL = '<p style="height:900px">Text</p>';
  const PANE = 'height:50px;overflow:auto';

  /** Puts the stage into #around, if `html` has that. */
  const openBeside = (page, html) =>
    open(
      page,
      { capture: { keys: KEYS } },
      (html) => {
        document.body.insertAdjacentHTML('beforeend', html);
        document.querySelector('#around')?.prepend(stage.canvas.parentElement);
        document.querySelector('#it').addEventListener('click', (event) => event.preventDefault());
        addEventListener('keydown', (event) => event.defaultPrevented || log.push(event.code));
      },
      html,
    );

  for (const [what, html, kept] of [
    ['a button', '<button id=it>Go</button>', ['Space', 'Enter']],
    ['a summary', '<details><summary id=it>More</summary></details>', ['Space', 'Enter']],
    ['a link', '<a id=it href=/>Go</a>', ['Enter']],
    ['a widget', '<div id=it role=slider tabindex=0>5</div>', KEYS],
    ['a pane', `<div id=it tabindex=0 style="${PANE}">${TALL}</div>`, ['Space', 'ArrowDown']],
    ['a link in a pane', `<div style="${PANE}"><a id=it href=/>Go</a>${TALL}</div>`, KEYS.slice(0, 3)],
    ['a pane with nothing to scroll', `<div id=it tabindex=0 style="${PANE}">Text</div>`, []],
    [
      'the pane around the stage',
      `<div id=it role=application tabindex=0 style="${PANE}"><div id=around>${TALL}</div></div>`,
      [],
    ],
  ]) {
    test(`leave ${kept.join(', ') || 'nothing'} to ${what} that has the focus`, async ({ page }) => {
      await openBeside(page, html);
      await page.focus('#it');
      for (const key of KEYS) await page.keyboard.press(key);
      expect(await heard(page)).toEqual(kept);
    });
  }

  test('let Space press a button, and the stage hears it too', async ({ page }) => {
    await open(page, { capture: { keys: true } }, () => {
      hear(stage, ['keydown']);
      document.body.appendChild(document.createElement('button')).onclick = () => log.push('pressed');
    });
    await page.locator('button').press('Space');
    expect((await heard(page)).sort()).toEqual(['pressed', 'stage keydown']);
  });

  test('scroll a pane that was clicked in, until the stage is clicked', async ({ page }) => {
    await openBeside(page, `<div id=it style="${PANE}">${TALL}</div>`);
    for (const place of ['#it', 'canvas']) {
      await page.click(place);
      await page.keyboard.press('ArrowDown');
    }
    expect(await heard(page)).toEqual(['ArrowDown']);
    await expect.poll(() => page.evaluate(() => it.scrollTop)).toBeGreaterThan(0);
  });
});

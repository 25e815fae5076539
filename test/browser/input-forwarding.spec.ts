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

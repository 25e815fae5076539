/**
 * Makes a 200×200 `stage` in the page's corner, runs `setUp` in the page, and flushes. There, `add` makes a named
 * sprite, and `hear` has events written to `log` as "listener type target".
 */
export async function open(page, options, setUp, argument) {
  await page.evaluate(async (options) => {
    const stage = await makeStage({ width: 200, height: 200, renderer: 'canvas2d', ...options });
    const names = new Map([[stage, 'stage']]);
    const sprites = {};
    const log = [];
    const add = (name, props, parent = stage) => {
      sprites[name] = parent.add(props);
      names.set(sprites[name], name);
      return sprites[name];
    };
    const hear = (listener, types) => {
      for (const type of types) {
        listener.on(type, ({ target }) =>
          log.push(`${names.get(listener)} ${type} ${names.get(target) ?? ''}`.trim()),
        );
      }
    };
    Object.assign(window, { stage, names, sprites, log, add, hear });
  }, options);
  await page.evaluate(setUp, argument);
  await page.evaluate(() => stage.flush());
}

/** Empties the log, once all input so far has been to the worker and back. */
export function heard(page) {
  return page.evaluate(async () => {
    // The first answer may make the page send what it had kept back.
    await stage.flush();
    await stage.flush();
    return log.splice(0);
  });
}

/** Real touch input. Each finger is [x, y]. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
  return (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

/** Taps each [x, y, time] with a real finger. The events bear those times, however long they take to arrive. */
export async function tapAt(page, ...taps) {
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: true });
  const began = Date.now();
  for (const [x, y, time] of taps) {
    const timestamp = (began + time) / 1000;
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x, y }],
      timestamp,
    });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
  }
}

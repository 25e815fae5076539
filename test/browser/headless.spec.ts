// What createScene makes of files and input under Node, against what a browser makes of the same.
import { createScene } from '../../dist/worker.js';
import { expect, test } from './support/fixtures';

test('Node measures an image as the browser decodes it', async ({ page }) => {
  const files = await page.evaluate(async () => {
    const encode = (type, quality, alpha) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 301, height: 47 });
      canvas.getContext('2d', { alpha });
      return canvas.toDataURL(type, quality);
    };
    const svgs = [
      'width="40" height="30"',
      'viewBox="0 0 24 12"',
      'width="1in" viewBox="0 0 4 1"',
      'width="30pt" height="10mm"',
      '',
    ];
    const urls = [
      encode('image/png'),
      encode('image/jpeg'),
      ...[0.5, 1].flatMap((quality) => [true, false].map((alpha) => encode('image/webp', quality, alpha))),
      ...svgs.map((attributes) => `data:image/svg+xml,<svg ${attributes}></svg>`),
    ];
    const stage = await makeStage();
    return Promise.all(urls.map(async (url) => ({ url, ...(await stage.loadImage(url)) })));
  });
  // The browser writes WebP with a header of extras, which other encoders leave out.
  const bare = files
    .filter(({ url }) => url.includes('webp'))
    .map((file) => {
      const bytes = Buffer.from(file.url.split(',')[1], 'base64');
      const start = Math.max(bytes.indexOf('VP8 '), bytes.indexOf('VP8L'));
      return { ...file, url: Buffer.concat([bytes.subarray(0, 12), bytes.subarray(start)]) };
    });
  const scene = createScene();
  for (const { url, width, height } of [...files, ...bare]) {
    const frame = await scene.loadImage(url);
    expect([frame.width, frame.height], `${url}`.slice(0, 70)).toEqual([width, height]);
  }
});

test('simulated input raises the events that real input does', async ({ page }) => {
  const box = { x: 20, y: 20, width: 40, height: 40, fill: 'red', draggable: true };
  const types =
    'pointerenter pointerdown pointerup click dblclick contextmenu dragstart dragend keydown keyup'.split(
      ' ',
    );
  const fields = 'type x y localX button buttons key code shiftKey'.split(' ');
  const origin = await page.evaluate(
    async ([box, types, fields]) => {
      const stage = await makeStage({ width: 200, height: 100 });
      const sprite = stage.add(box);
      window.heard = [];
      for (const type of types) sprite.on(type, (event) => heard.push(fields.map((name) => event[name])));
      await stage.flush();
      return stage.canvas.getBoundingClientRect().toJSON();
    },
    [box, types, fields],
  );
  const scene = createScene({ width: 200, height: 100 });
  const sprite = scene.add(box);
  const simulated = [];
  for (const type of types) sprite.on(type, (event) => simulated.push(fields.map((name) => event[name])));

  for (const [device, verb, ...args] of [
    ['mouse', 'dblclick', 30, 30],
    ['keyboard', 'down', 'Shift'],
    ['keyboard', 'press', 'KeyA'],
    ['mouse', 'down'],
    ['mouse', 'move', 90, 35],
    ['mouse', 'up'],
    ['keyboard', 'up', 'Shift'],
    ['mouse', 'click', 100, 40, { button: 2 }],
  ]) {
    scene[device][verb](...args);
    scene.step(0);
    const [x, y, options] = args;
    await page[device][verb](...(y ? [origin.x + x, origin.y + y, options && { button: 'right' }] : args));
    await expect.poll(() => page.evaluate(() => heard), `${verb} ${args}`).toEqual(simulated);
  }
  expect(new Set(simulated.map(([type]) => type))).toEqual(new Set(types));
});

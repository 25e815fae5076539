// Where the drawing features meet the rest of the engine.
import { expect, expectColor, test } from './support/fixtures';
import { CLEAR, colorAt, pictures, RED } from './support/pictures';

const MESH = { vertices: [0, 0, 40, 0, 0, 40], uvs: [0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };

test('an image in a span goes when it is unloaded', async ({ page }) => {
  const [before, after] = await pictures(page, { renderer: 'webgl2' }, async ({ stage, solid, shoot }) => {
    const image = await solid([255, 0, 0, 255], 40);
    stage.add({ spans: [{ image }] });
    await shoot();
    await stage.unload(image);
    stage.add({ x: 60, image: await solid([0, 0, 255, 255], 40) });
  });
  expect([colorAt(before, 20, 20), colorAt(after, 20, 20)]).toEqual([RED, CLEAR]);
});

test('a link is picked and measured where its ends are now, and then drawn there', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const [from, to] = [10, 80].map((at) => stage.add({ x: at, y: at }));
    const link = stage.add({ line: { points: [from, to] }, stroke: 'red', strokeWidth: 4 });
    await stage.flush();
    await stage.flush();
    to.set({ x: 10, y: 90 });
    const [hit, { width }, picture] = await Promise.all([stage.pick(10, 60), link.get(), stage.snapshot()]);
    return [hit?.target === link, Math.round(width), pixel(picture, 10, 60), pixel(picture, 60, 60)];
  });
  expect(seen).toEqual([true, 4, RED, CLEAR]);
});

test('a line and a mesh are watched only as they change, and survive get and JSON', async ({ page }) => {
  const { calls, copies, dump } = await page.evaluate(async (mesh) => {
    const stage = await makeStage();
    stage.add().run(st.velocity({ x: 1 }));
    const sprites = [stage.add({ line: { points: new Float32Array([0, 0, 5, 5]) } }), stage.add({ mesh })];
    let calls = 0;
    for (const sprite of sprites) sprite.watch(['line', 'mesh'], () => calls++);
    for (let i = 0; i < 5; i++) await stage.step(10);
    const states = await Promise.all(sprites.map((sprite) => sprite.get()));
    const copies = await Promise.all(
      JSON.parse(JSON.stringify(states)).map((state) => stage.add(state).get()),
    );
    return { calls, copies, dump: await stage.dump() };
  }, MESH);
  expect(calls).toBe(2);
  expect(copies).toMatchObject([{ line: { points: [0, 0, 5, 5] } }, { mesh: MESH }]);
  expect(dump).toContain('line={"points":[0,0,5,5]}');
});

test("a mesh has its gradient's average colour, and a batch ignores drawn", async ({ page }) => {
  const [picture] = await pictures(
    page,
    {},
    ({ stage, data }) => {
      stage.add({ mesh: data, fill: 'linear-gradient(red, blue)' });
      stage.addBatch(1, { x: 60, width: 30, height: 30, fill: 'red', stroke: 'blue', drawn: 0.5 });
    },
    MESH,
  );
  expectColor(colorAt(picture, 5, 5), [128, 0, 128, 255]);
  expectColor(colorAt(picture, 75, 15), RED);
});

test('a sprite is added without a prop that is refused, and the camera takes no effect', async ({ page }) => {
  const { errors, color } = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ message }) => errors.push(message));
    stage.add({ x: 20, filter: 'blur(x)' }).add({ width: 9, height: 9, fill: 'red' });
    stage.camera.set({ filter: 'sepia(1)' });
    return { color: pixel(await stage.snapshot(), 25, 5), errors };
  });
  expect(errors).toEqual([expect.stringContaining('blur'), expect.stringContaining('camera')]);
  expect(color).toEqual(RED);
});

test('a move under a hidden parent leaves no trail', async ({ page }) => {
  const [picture] = await pictures(page, {}, async ({ stage }) => {
    const parent = stage.add();
    const sprite = parent.add({ y: 50, fill: 'red', trail: { ms: 1000, width: 10 } });
    await stage.step(10);
    parent.set({ visible: false });
    sprite.set({ x: 90 });
    await stage.step(10);
    parent.set({ visible: true });
  });
  expect(colorAt(picture, 70, 50)).toEqual(CLEAR);
});

test('props are read afresh once the feature that a span calls for has come', async ({ page }) => {
  const [picture] = await pictures(page, {}, ({ stage }) => {
    const spans = [{ text: '█', fill: 'linear-gradient(cyan, cyan)' }];
    stage.add({ filter: 'invert(1)', spans, font: '80px "DejaVu Sans Mono"' });
  });
  expectColor(colorAt(picture, 20, 50), RED);
});

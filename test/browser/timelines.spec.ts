import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { expect, expectColor, test } from './support/fixtures.js';

test('the page seeks, times, keeps and reverses a timeline, whose part it fetches', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage({ preload: 'none' });
    const [a, b] = [0, 20].map((y) => stage.add({ fill: 'red', width: 10, height: 10, x: 40, y }));
    const action = st.timeline([
      { target: a, action: st.from({ x: 0 }, 100) },
      { target: b, action: st.tween({ x: 80 }, 100, 'steps(4)'), at: '-=50', label: 'b' },
    ]);
    const run = stage.run(JSON.parse(JSON.stringify(action)), { keep: true });
    const states = [];
    const note = async () => states.push([await run.time(), (await a.get()).x, (await b.get()).x]);
    run.seek('b');
    await note();
    await stage.step(30);
    await note();
    const picture = await stage.snapshot();
    await stage.step(500);
    const first = await run;
    await note();
    run.reverse();
    let second = 'running';
    run.then((result) => {
      second = result;
    });
    await stage.step(40);
    await note();
    const midway = second;
    await stage.step(500);
    await note();
    const edges = [
      pixel(picture, 31, 5),
      pixel(picture, 32, 5),
      pixel(picture, 49, 25),
      pixel(picture, 50, 25),
    ];
    return { states, results: [first, midway, second], alphas: edges.map((color) => color[3]) };
  });
  expect(seen).toEqual({
    states: [
      [50, 20, 40],
      [80, 32, 50],
      [150, 40, 80],
      [110, 40, 60],
      [0, 0, 40],
    ],
    results: ['finished', 'running', 'finished'],
    alphas: [0, 255, 0, 255],
  });
});

test('time tells where a run ended, and the page passes on its options and queued glides', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const ship = stage.add({});
    const fade = ship.run(st.tween({ alpha: 0, x: -50 }, 200), { onConflict: 'yield' });
    const lift = ship.run(st.tween({ y: '-=10' }, 100), { additive: true });
    for (const to of [{ x: 100, y: 100 }, { x: 0 }]) ship.glide(to, 100, { queue: true });
    await stage.step(150);
    const { x, y, alpha } = await ship.get();
    ship.destroy();
    return [x, y, alpha, await fade.time(), await fade, await lift.time()];
  });
  expect(seen).toEqual([50, 90, 0.25, 150, 'cancelled', 100]);
});

test("a class's field is tweened, painted and watched, and bad input is named", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Gauge extends Sprite {
        level = 0;
        spare = 0;
        title = 'Fuel';
        refill() {
          this.spare = 7;
        }
        paint(context) {
          context.fillRect(0, 0, this.level, 10);
        }
      }
      serve({ Gauge });
    });
    const [stage, other] = [await makeStage({ worker }), await makeStage()];
    const gauge = stage.spawn('Gauge', { width: 100, height: 10 });
    const told = [];
    gauge.watch(['level', 'spare'], ({ level, spare }) => told.push([level, spare]));
    await stage.flush();
    gauge.run(st.field('level', 80, 100));
    await stage.step(50);
    const picture = await stage.snapshot();
    await gauge.call('refill');
    await stage.flush();

    const raised = new Promise((resolve) => stage.on('error', ({ message }) => resolve(message)));
    gauge.watch(['title'], () => {});
    const messageOf = async (attempt) => {
      try {
        await attempt();
      } catch ({ message }) {
        return message;
      }
    };
    const bad = () => gauge.run(st.sequence(st.from({ x: 9 }, 1), st.field('title', 1, 1)), { keep: true });
    const messages = [
      await raised,
      await messageOf(() => Object.assign(bad(), { reversed: false })),
      await messageOf(() => stage.run(st.timeline([{ target: other.add({}), action: st.wait(1) }]))),
      await messageOf(() => stage.run(st.timeline([{ label: 'intro' }])).seek('outro')),
      await messageOf(() => stage.add({}).watch(['level'], () => {})),
    ];
    return { told, alphas: [39, 40].map((x) => pixel(picture, x, 5)[3]), messages, x: (await gauge.get()).x };
  });
  expect(seen).toEqual({
    told: [
      [0, 0],
      [40, 0],
      [40, 7],
    ],
    alphas: [255, 0],
    messages: [/"title" of Gauge/, /"title" of Gauge/, /another stage/, /no label "outro"/, /"level"/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
    x: 0,
  });
});

test("the manual's hero follows the scroll both ways, and lifts a card under the pointer", async ({
  page,
}) => {
  const [, recipe] = /scrolling drives.*?```ts\n(.*?)```/s.exec(readFileSync('docs/timelines.md', 'utf8'));
  const { code } = transformSync(`${recipe}\nObject.assign(window, { stage, hero, cards, total });`, {
    loader: 'ts',
  });
  await page.evaluate(async (source) => {
    document.body.style.margin = '0';
    document.body.innerHTML = `<section style="height: calc(100vh + 1000px)">
      <div style="position: sticky; top: 0; width: 600px; height: 300px"></div></section>`;
    window.element = document.querySelector('div');
    const module = source.replace('"spritethread"', `"${location.origin}/dist/index.js"`);
    await import(URL.createObjectURL(new Blob([module], { type: 'text/javascript' })));
  }, code);
  const state = () =>
    page.evaluate(async () => {
      const ys = await Promise.all(cards.map(async (card) => Math.round((await card.get()).y)));
      return [...ys, (await total.get()).text];
    });
  const scrollTo = (y) => page.evaluate((top) => window.scrollTo(0, top), y);
  const colorAt = (x, y) => page.evaluate(async (at) => pixel(await stage.snapshot(), ...at), [x, y]);

  expect(await state()).toEqual([300, 300, 300, null]);
  await scrollTo(700);
  await expect.poll(state).toEqual([180, 220, 260, '6,000']);
  await scrollTo(1000);
  await expect.poll(state).toEqual([140, 140, 140, '12,000']);
  expectColor(await colorAt(300, 135), [0x11, 0x22, 0x33, 255]);
  await page.mouse.move(300, 250);
  await expect.poll(state).toEqual([140, 130, 140, '12,000']);
  expectColor(await colorAt(300, 135), [0, 128, 128, 255]);
  await scrollTo(700);
  await expect.poll(state).toEqual([180, 210, 260, '6,000']);
  await page.mouse.move(300, 20);
  await scrollTo(0);
  await expect.poll(state).toEqual([300, 300, 300, null]);
});

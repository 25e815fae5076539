import { expect, test } from 'vitest';
import { fit, follow, timeline, tween } from '../../../src/worker/index';
import { openSession } from '../support/session';
import { cornersInView, expectNear, viewWith } from './scene';

const limits = { x: -100, y: 0, width: 1100, height: 800 };

function expectInside(stage) {
  for (const { x, y } of cornersInView(stage))
    expect(Math.max(-100 - x, x - 1000, -y, y - 800)).toBeLessThan(1e-9);
}

test('a camera that follows stops at its limits, and goes on when its target comes back', () => {
  const { stage, camera } = viewWith({ limits });
  const hero = stage.add({ x: 5000, y: -300 });
  camera.run(follow(hero));
  stage.step(10);
  expectNear(camera, { x: 800, y: 100 });
  hero.set({ x: 500, y: 400 });
  stage.step(10);
  expectNear(camera, { x: 500, y: 400 });
});

test.each([0, 50])(
  'a camera that follows with a lag of %i draws nothing while it waits at a limit',
  (lag) => {
    const { session, stage } = openSession();
    const hero = stage.add({ x: 5000, y: 400 });
    stage.camera.set({ limits }).run(follow(hero, { lag }));
    session.loop.tick(5000);
    session.display.draw();
    session.loop.tick(10);
    expect(session.display.needsDraw).toBe(false);
    expectNear(stage.camera, { x: 900, y: 400 });
    stage.camera.set({ zoom: 2 });
    session.loop.tick(5000);
    expectNear(stage.camera, { x: 950, y: 400 });
  },
);

test('a flick ends as soon as the limits stop it', () => {
  const { stage, camera, drag } = viewWith({ limits, controls: true, x: 150 });
  drag([
    [0, 50, 0],
    [20, 50, 10],
    [40, 50, 20],
  ]);
  stage.step(50);
  stage.step(1);
  expect([camera.x, stage.scene.busy]).toEqual([100, false]);
});

test('the view stays inside while it is tweened, zoomed and turned, and the tween finishes', async () => {
  const { stage, camera } = viewWith({ limits, zoom: 3 });
  const run = camera.run(tween({ x: 2000, y: -500, zoom: 0.7, rotation: 4 }, 1000));
  for (let tick = 0; tick < 50; tick++) {
    stage.step(20);
    expectInside(stage);
  }
  expect(await run).toBe('finished');
});

test('a set and a resize are confined before anything reads the view, and null lifts the limits', () => {
  const { stage, camera } = viewWith({ limits });
  camera.set({ x: -900, y: 900 });
  expectNear(camera.get(), { x: 100, y: 700 });
  stage.scene.resize(600, 400);
  expectNear(stage.toWorld(0, 400), { x: -100, y: 800 });
  camera.set({ limits: null, x: -900 });
  stage.step(1);
  expect(camera.x).toBe(-900);
});

test('along an axis where the view is the larger, it is centred', () => {
  const { stage, camera } = viewWith({ limits, zoom: 0.3, y: 0 });
  stage.step(1);
  expectNear(camera, { x: 450, y: 100 / 0.3, zoom: 0.3 });
});

test('fit fills the view less its padding, by one steady zoom that can be sought', () => {
  const { stage, camera } = viewWith();
  const run = camera.run(
    fit({ x: 1000, y: 500, width: 20, height: 10 }, 1000, { padding: 20, easing: 'linear' }),
  );
  // The one point that is at the same place on the stage before and after a zoom from 1 to 16.
  const still = { x: (1010 * 16 - 200) / 15, y: (505 * 16 - 100) / 15 };
  for (const [ms, zoom] of [
    [750, 8],
    [250, 2],
  ]) {
    run.seek(ms);
    expect(camera.zoom).toBeCloseTo(zoom);
    expectNear(stage.toWorld(still.x, still.y), still);
  }
  stage.step(750);
  expect(camera.get()).toMatchObject({ x: 1010, y: 505, zoom: 16 });
});

test('fit measures sprites along a turned view, as they are when it begins', () => {
  const { stage, camera } = viewWith({ rotation: 0.5 });
  const plank = stage.add({ x: 900, y: 40, width: 100, height: 10, rotation: 0.5 });
  const gone = stage.add({ x: -5000, width: 10, height: 10 });
  const run = camera.run(fit([plank, gone]), { paused: true });
  gone.destroy();
  run.resume();
  stage.step(1);
  expectNear(plank.toStage(0, 0), { x: 0, y: 80 });
  expectNear(plank.toStage(100, 10), { x: 400, y: 120 });
});

test('fit counts markers by their anchors, keeps the zoom for a point, and stays put for nothing', () => {
  const { stage, camera } = viewWith();
  const marker = stage.add({ x: 1000, y: 0, width: 50, height: 50, fixedSize: true });
  const label = stage.add({ x: 1800, y: 0, width: 50, height: 50, billboard: { offsetX: 30 } });
  camera.run(fit([marker, label]));
  expectNear(camera, { x: 1400, y: 0, zoom: 0.5 });
  camera.run(fit(marker));
  camera.run(fit([]));
  expectNear(camera, { x: 1000, y: 0, zoom: 0.5 });
});

test('fit keeps to the range of the controls and to the limits', () => {
  const { camera } = viewWith({ limits, controls: { zoom: [1, 4] } });
  camera.run(fit({ x: 995, y: 795, width: 1, height: 1 }));
  expectNear(camera, { x: 950, y: 775, zoom: 4 });
});

test('fit is a step of a timeline, and sees what the steps before it did', () => {
  const { stage, camera } = viewWith();
  const card = stage.add({ width: 40, height: 20 });
  stage.run(
    timeline([
      { target: card, action: tween({ x: 1000 }, 100) },
      { target: camera, action: fit(card, 100) },
    ]),
  );
  stage.step(200);
  expectNear(camera, { x: 1020, y: 10, zoom: 10 });
});

test('fit refuses a bad rectangle, a foreign sprite and any runner but the camera', () => {
  const { stage, camera } = viewWith();
  expect(() => camera.run(fit({ x: 0, y: 0, width: -1, height: 1 }))).toThrow(/fit's subject/);
  expect(() => camera.run(fit(null))).toThrow(/fit's subject/);
  expect(() => camera.run(fit([], 1, { padding: -1 }))).toThrow(/fit's padding/);
  expect(() => camera.run(fit(viewWith().stage.add()))).toThrow(/another stage/);
  expect(() => stage.add().run(fit([]))).toThrow(/fit is only for the camera/);
  expectNear(camera, { x: 200, y: 100, zoom: 1 });
});

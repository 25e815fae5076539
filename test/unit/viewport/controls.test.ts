import { expect, test } from 'vitest';
import { follow, shake, tween } from '../../../src/worker/index';
import { expectNear, viewWith } from './scene';

const FLICK = [
  [100, 100, 0],
  [120, 100, 20],
  [140, 100, 40],
];
const finger = (pointerId, x, y) => ({ pointerId, pointerType: 'touch', x, y });

test.each([0, 0.7, Math.PI])(
  'a pan and the wheel keep the world under the pointer, turned by %f',
  (rotation) => {
    const { stage, camera, send, drag } = viewWith({ controls: true, rotation, zoom: 1.5 });
    const held = stage.toWorld(50, 60);
    drag([
      [50, 60],
      [90, 10],
      [310, 170],
    ]);
    expectNear(stage.toWorld(310, 170), held);
    send('wheel', { x: 310, y: 170, deltaY: -360 });
    expectNear(stage.toWorld(310, 170), held);
    expect(camera.zoom).toBeCloseTo(3);
  },
);

test('two fingers keep their midpoint and scale by their spread, and the one that stays pans on', () => {
  const { stage, camera, send } = viewWith({ controls: true, rotation: 1 });
  const middle = stage.toWorld(120, 100);
  send('pointerdown', finger(1, 100, 100));
  send('pointerdown', finger(2, 140, 100));
  send('pointermove', finger(1, 200, 50));
  send('pointermove', finger(2, 320, 50));
  expect(camera.zoom).toBeCloseTo(3);
  expectNear(stage.toWorld(260, 50), middle);
  send('pointerup', finger(1, 200, 50));
  send('pointermove', finger(2, 330, 70));
  expectNear(stage.toWorld(270, 70), middle);
});

test('two fingers that pan at the end of the range do not creep out of it', () => {
  const { camera, send } = viewWith({ controls: { pan: true, pinch: true, zoom: [1, 2] }, zoom: 2 });
  send('pointerdown', finger(1, 100, 100));
  send('pointerdown', finger(2, 200, 100));
  for (let x = 10; x <= 50; x += 10) {
    send('pointermove', finger(2, 200 + x, 100));
    send('pointermove', finger(1, 100 + x, 100));
  }
  expect(camera.zoom).toBe(2);
});

test('the zoom stops at its range without drifting, and one outside it does not jump', () => {
  const { stage, camera, send } = viewWith({ controls: { wheel: true, zoom: [0.5, 2] } });
  for (let turn = 0; turn < 20; turn++) send('wheel', { x: 30, y: 40, deltaY: -3, deltaMode: 1 });
  expect(camera.zoom).toBe(2);
  expectNear(stage.toWorld(30, 40), { x: 30, y: 40 });
  camera.zoom = 8;
  send('wheel', { x: 30, y: 40, deltaY: -360 });
  expect(camera.zoom).toBe(8);
  send('wheel', { x: 30, y: 40, deltaY: 360 });
  expect(camera.zoom).toBeCloseTo(4);
});

test('with limits and no range, gestures zoom out until the view fills them', () => {
  const { camera, send } = viewWith({ controls: true, limits: { x: 0, y: 0, width: 1000, height: 1000 } });
  send('wheel', { x: 0, y: 0, deltaY: 5000 });
  expectNear(camera, { zoom: 0.4, x: 500 });
});

test('a gesture that the controls leave out does nothing', () => {
  const { camera, send, drag } = viewWith({ controls: { pinch: true } });
  drag(FLICK);
  send('wheel', { x: 0, y: 0, deltaY: 100 });
  send('keydown', { key: '+', code: 'Equal' }, { steers: true });
  expectNear(camera, { x: 200, y: 100, zoom: 1 });
  send('wheel', { x: 200, y: 100, deltaY: -100 * Math.log(1.1), ctrlKey: true });
  expect(camera.zoom).toBeCloseTo(1.1);
});

test('a wheel that pans scrolls both ways', () => {
  const { camera, send } = viewWith({ controls: { wheel: 'pan' }, zoom: 2 });
  send('wheel', { x: 0, y: 0, deltaX: 20, deltaY: -60 });
  expectNear(camera, { x: 210, y: 70, zoom: 2 });
});

test.each([
  [5, 1],
  [50, 0],
])('a flick coasts as far in ticks of %i ms at a timeScale of %i, and then sleeps', (ms, timeScale) => {
  const { stage, camera, drag } = viewWith({ controls: true });
  stage.timeScale = timeScale;
  drag(FLICK);
  for (let time = 0; time < 2500; time += ms) stage.step(ms);
  expectNear(camera, { x: 200 - 40 - 250, y: 100 });
  expect(stage.scene.busy).toBe(false);
});

test.each([
  ['inertia is off', ({ camera }) => camera.set({ controls: { pan: true, inertia: false } }), FLICK],
  ['motion is reduced', ({ stage }) => Object.assign(stage.scene, { reducedMotion: true }), FLICK],
  ['the pointer rested first', () => {}, [...FLICK, [140, 100, 300]]],
])('nothing coasts where %s', (_name, prepare, points) => {
  const view = viewWith({ controls: true });
  prepare(view);
  view.drag(points);
  view.stage.step(100);
  expect(view.camera.x).toBe(160);
});

test.each([
  ['a press', ({ send }) => send('pointerdown', { x: 5, y: 5 })],
  ['a set', ({ camera }) => camera.set({ x: 7 })],
  ['a run', ({ camera, stage }) => camera.run(tween({ x: 7 }, 50)) && stage.step(50)],
])('%s ends a coast', (_name, interrupt) => {
  const view = viewWith({ controls: true });
  view.drag(FLICK);
  view.stage.step(50);
  interrupt(view);
  const { x } = view.camera;
  view.stage.step(50);
  expect([view.camera.x, view.stage.scene.busy]).toEqual([x, false]);
});

test('a pan and its coast go on through a shake, which leaves nothing behind', () => {
  const { stage, camera, drag } = viewWith({ controls: true });
  camera.run(shake(20, 400));
  stage.step(30);
  drag(FLICK);
  for (let tick = 0; tick < 100; tick++) stage.step(25);
  expectNear(camera, { x: 200 - 40 - 250, y: 100 });
});

test('a zoom leaves a camera following, and a pan takes it over', async () => {
  const { stage, camera, send, drag } = viewWith({ controls: true });
  const hero = stage.add({ x: 500, y: 500 });
  const run = camera.run(follow(hero));
  send('wheel', { x: 0, y: 0, deltaY: -360 });
  hero.x = 600;
  stage.step(10);
  expectNear(camera, { x: 600, y: 500, zoom: 2 });
  drag(FLICK);
  expect(await run).toBe('cancelled');
});

test('keys add up, and pan along the screen on a turned camera', () => {
  const { stage, send } = viewWith({ controls: true, rotation: 2 });
  const ahead = stage.toWorld(250, 100);
  for (const steers of [true, false, true]) send('keydown', { key: 'ArrowRight', code: '' }, { steers });
  for (let tick = 0; tick < 20; tick++) stage.step(50);
  expectNear(stage.toWorld(200, 100), ahead);
});

test('a box tells worker listeners of sprites, and a cancelled one tells nothing', () => {
  const { stage, camera, send, drag } = viewWith({ controls: { pan: true, select: true } });
  const inside = stage.add({ x: 50, y: 50, width: 5, height: 5 });
  stage.add({ x: 150, y: 50, width: 5, height: 5 });
  const events = [];
  stage.on('boxselect', (event) => events.push(event));
  send('pointerdown', { x: 0, y: 0, shiftKey: true });
  send('pointermove', { x: 300, y: 100 }, { pulled: true });
  send('pointercancel', { x: 0, y: 0 });
  drag(
    [
      [100, 90],
      [20, 30],
    ],
    { shiftKey: true },
  );
  expect(events).toMatchObject([{ x: 20, y: 30, width: 80, height: 60, hits: [{ index: undefined }] }]);
  expect(events[0].hits[0].target).toBe(inside);
  expect(camera.x).toBe(200);
});

test.each([
  [{ controls: { zoom: [4, 2] } }, /controls\.zoom.*\[4, 2\]/],
  [{ controls: { zoom: [0, 2] } }, /controls\.zoom.*\[0, 2\]/],
  [{ controls: { zoom: 2 } }, /controls\.zoom must be \[min, max\]/],
  [{ controls: { whel: true } }, /"whel". Did you mean "wheel"/],
  [{ controls: { pan: 1 } }, /controls\.pan must be a boolean/],
  [{ limits: { x: 0, y: 0, width: -1, height: 5 } }, /limits\.width.*-1/],
  [{ limits: { x: 0, width: 1, height: 5 } }, /limits\.y/],
])('%j is refused by name, and sets nothing', (props, message) => {
  const { camera } = viewWith({ controls: { pan: true } });
  expect(() => camera.set({ x: 5, ...props })).toThrow(message);
  expect(camera.get()).toMatchObject({ x: 200, controls: { pan: true } });
});

test('only the camera takes controls and limits', () => {
  const sprite = viewWith().stage.add();
  expect(() => sprite.set({ controls: true })).toThrow(/controls is only for the camera/);
  expect(() => sprite.set({ limits: { x: 0, y: 0, width: 1, height: 1 } })).toThrow(/only for the camera/);
});

test('a flick whose moves came as one coasts too, and a tick of next to no time does not end that', () => {
  const { stage, camera, drag } = viewWith({ controls: true });
  drag([
    [80, 50, 0],
    [120, 50, 40],
  ]);
  stage.step(1e-15);
  for (let tick = 0; tick < 100; tick++) stage.step(50);
  expect(camera.x).toBeCloseTo(200 - 40 - 250);
});

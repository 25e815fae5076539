import { expect, test } from 'vitest';
import { createScene, Sprite, tween } from '../../../src/worker/public.js';

function record(target, types, describe = (event) => event.type) {
  const heard = [];
  for (const type of types.split(' ')) target.on(type, (event) => heard.push(describe(event)));
  return heard;
}

function sceneWithBox(props) {
  const scene = createScene();
  return { scene, box: scene.add({ x: 100, y: 100, width: 50, height: 50, ...props }) };
}

class Walker extends Sprite {
  action(dt) {
    if (this.stage.isKeyDown('KeyD')) this.x += dt;
    if (this.stage.pointer?.down) this.y += dt;
  }
}

test('a held key counts in each tick, and a tap in one', () => {
  const scene = createScene();
  const walker = scene.add(new Walker());
  scene.keyboard.down('d');
  scene.step(10);
  scene.step(10);
  scene.keyboard.up('KeyD');
  scene.step(10);
  expect(walker.x).toBe(20);
  scene.keyboard.press('d');
  scene.mouse.click(5, 5);
  scene.step(10);
  scene.step(10);
  expect([walker.x, walker.y]).toEqual([30, 10]);
});

test('keys have their key, code, repeat and modifiers', () => {
  const scene = createScene();
  const heard = record(scene, 'keydown', ({ key, code, repeat, shiftKey }) => [key, code, repeat, shiftKey]);
  for (const name of ['Space', ' ', '7', 'ArrowUp', 'KeyQ', 'Shift', 'KeyA']) scene.keyboard.down(name);
  expect(heard).toEqual([]);
  scene.step(0);
  expect(heard).toEqual([
    [' ', 'Space', false, false],
    [' ', 'Space', true, false],
    ['7', 'Digit7', false, false],
    ['ArrowUp', 'ArrowUp', false, false],
    ['q', 'KeyQ', false, false],
    ['Shift', 'ShiftLeft', false, true],
    ['A', 'KeyA', false, true],
  ]);
});

test('a click is picked through the camera, and bubbles', () => {
  const { scene, box } = sceneWithBox();
  scene.camera.x += 100;
  const heard = record(scene, 'click dblclick contextmenu', (event) => [
    event.type,
    event.target === box,
    event.localX,
    event.ctrlKey,
  ]);
  scene.keyboard.down('Control');
  scene.mouse.dblclick(10, 110);
  scene.mouse.click(20, 110, { button: 2 });
  scene.step(0);
  expect(heard).toEqual([
    ['click', true, 10, true],
    ['click', true, 10, true],
    ['dblclick', true, 10, true],
    ['contextmenu', true, 20, true],
  ]);
});

test('a press that travels is a drag, and a finger may travel farther', () => {
  const { scene, box } = sceneWithBox({ draggable: true });
  const heard = record(box, 'click dragstart dragend pointercancel');
  for (const pointer of [scene.finger(), scene.mouse]) {
    pointer.down(110, 110);
    pointer.up(118, 110);
  }
  scene.mouse.down();
  scene.mouse.cancel();
  scene.step(0);
  expect([heard, box.x]).toEqual([['click', 'dragstart', 'dragend', 'pointercancel'], 108]);
});

test('a sprite that moves under a still mouse is entered and left', () => {
  const { scene, box } = sceneWithBox();
  const heard = record(box, 'pointerenter pointerleave wheel', (event) => event.deltaY ?? event.type);
  scene.mouse.move(210, 110);
  box.run(tween({ x: 300 }, 200));
  scene.step(100);
  scene.mouse.wheel(0, 120);
  scene.step(100);
  expect(heard).toEqual(['pointerenter', 120, 'pointerleave']);
});

test('only the first finger down is primary', () => {
  const scene = createScene();
  const heard = record(scene, 'pointerdown', ({ pointerId, isPrimary }) => [pointerId, isPrimary]);
  scene.finger(1).down(1, 1);
  scene.finger(0).down(9, 9);
  scene.step(0);
  expect(heard).toEqual([
    [3, true],
    [2, false],
  ]);
});

test('what no device can do is refused', () => {
  const { mouse, keyboard } = createScene();
  expect(() => mouse.up()).toThrow('not down');
  expect(() => mouse.move(NaN, 0)).toThrow('x must be');
  expect(() => mouse.down(0, 0, { button: 7 })).toThrow('button must be');
  expect(() => keyboard.down(65)).toThrow('A key must be');
  mouse.down();
  expect(() => mouse.down()).toThrow('down already');
});

test('the keyboard has the signs that Shift gives', () => {
  const scene = createScene();
  const heard = record(scene, 'keydown', ({ key, code }) => `${key} ${code}`);
  scene.keyboard.press('+');
  scene.keyboard.down('Shift');
  for (const name of ['Digit1', 'Slash', '?', 'Backslash', 'KeyA', 'Enter']) scene.keyboard.press(name);
  scene.step(1);
  expect(heard.join()).toBe(
    '+ Equal,Shift ShiftLeft,! Digit1,? Slash,? Slash,| Backslash,A KeyA,Enter Enter',
  );
});

test('a scene can ask for reduced motion', () => {
  const scene = createScene({ reducedMotion: true });
  const box = scene.add();
  box.run(tween({ x: 9 }, 1000));
  scene.step(1);
  expect([scene.reducedMotion, box.x]).toEqual([true, 9]);
});

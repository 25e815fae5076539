import { expect, test } from 'vitest';
import { createScene, Sprite } from '../../../src/worker/index.js';

const TYPES = ['gamepadconnected', 'gamepaddisconnected', 'gamepaddown', 'gamepadup', 'gamepadmove'];

function listening() {
  const scene = createScene();
  const log = [];
  for (const type of TYPES)
    scene.on(type, ({ pad, button }) => log.push(`${pad} ${type.slice(7)} ${button ?? ''}`.trim()));
  const heard = () => {
    scene.step(10);
    return log.splice(0);
  };
  return { scene, heard };
}

test('only changes are told, and a disconnect lets go of everything first', () => {
  const { scene, heard } = listening();
  const pad = scene.pad(1);
  pad.down('a');
  pad.down('a');
  pad.tilt('left', 0.1, -0.1);
  expect(heard()).toEqual(['1 connected', '1 down a']);
  pad.tilt('left', 1, 0);
  pad.disconnect();
  expect(heard()).toEqual(['1 move', '1 move', '1 up a', '1 disconnected']);
  const input = scene.gamepad(1);
  expect([input.connected, input.id, input.isDown('a'), input.leftX]).toEqual([false, '', false, 0]);
});

test('the dead zone is round, and a stick keeps its direction beyond it', () => {
  const scene = createScene();
  const at = (x, y) => {
    scene.pad().tilt('right', x, y);
    scene.step(10);
    return [scene.gamepad().rightX, scene.gamepad().rightY];
  };
  expect(at(0.1, -0.1)).toEqual([0, 0]);
  expect(at(-0.575, 0)).toEqual([-0.5, 0]);
  expect(at(0.6, 0.8)).toEqual([expect.closeTo(0.6, 2), expect.closeTo(0.8, 2)]);
  expect(Math.hypot(...at(1, 1))).toBeCloseTo(1, 2);
});

test('pads are read apart by index, and together with none', () => {
  const scene = createScene();
  scene.pad(0).tilt('left', 0.575, 0);
  scene.pad(2).tilt('left', -1, 0);
  scene.pad(2).down('rightTrigger', 0.25);
  scene.step(10);
  const read = (index) => {
    const pad = scene.gamepad(index);
    return [pad.connected, pad.leftX, pad.isDown('rightTrigger'), pad.value('rightTrigger')];
  };
  expect([0, 1, 2, undefined].map(read)).toEqual([
    [true, 0.5, false, 0],
    [false, 0, false, 0],
    [true, -1, true, 0.25],
    [true, -1, true, 0.25],
  ]);
  expect(scene.gamepad(2)).toBe(scene.gamepad(2));
});

test('a tap between two ticks is down throughout the next, and a listener sees what its event left', () => {
  const scene = createScene();
  const seen = [];
  class Jumper extends Sprite {
    action() {
      seen.push(`tick ${this.stage.gamepad().isDown('b')}`);
    }
  }
  const jumper = scene.add(new Jumper());
  for (const type of ['gamepaddown', 'gamepadup'])
    jumper.on(type, () => seen.push(`${type} ${scene.gamepad(0).isDown('b')}`));
  scene.pad().press('b');
  scene.step(10);
  scene.step(10);
  expect(seen).toEqual(['gamepaddown true', 'gamepadup false', 'tick true', 'tick false']);
});

test('a wrong name or index is refused', () => {
  const scene = createScene();
  expect(() => scene.gamepad().isDown('Start')).toThrow('Did you mean "start"?');
  expect(() => scene.pad().down('jump')).toThrow('has no button "jump"');
  expect(() => scene.gamepad(-1)).toThrow('a whole number');
  expect(() => scene.pad().tilt('middle', 0, 0)).toThrow('A stick');
});

import { expect, test } from 'vitest';
import { Sprite } from '../../../src/worker/api/sprite';
import { inputOf } from '../../../src/worker/features/input/queries';
import { openSession } from '../support/session';

/** `tick` gives what a sprite's action sees in the next tick. */
function openGame() {
  const { stage, session } = openSession();
  const { loop, scene } = session;
  const input = inputOf(scene);
  input.loop = loop;
  let seen: string[];
  class Player extends Sprite {
    action() {
      seen = ['a', 'KeyB'].filter((key) => stage.isKeyDown(key));
      if (stage.pointer?.down) seen.push('pointer');
    }
  }
  const player = stage.add(new Player());
  const key = (type, key) => input.receive({ type, fields: { key, code: `Key${key.toUpperCase()}` } });
  const tap = (name) => ['keydown', 'keyup'].map((type) => key(type, name));
  const tick = () => {
    loop.tick(16);
    return seen;
  };
  return { stage, scene, loop, input, player, key, tap, tick };
}

test('a key or the pointer that is tapped between two ticks is down for exactly one', () => {
  const { input, tap, tick } = openGame();
  tap('a');
  tap('b');
  for (const [type, buttons] of Object.entries({ pointerdown: 1, pointerup: 0 }))
    input.receive({ type, fields: { x: 1, y: 1, pointerId: 1, isPrimary: true, button: 0, buttons } });
  expect([tick(), tick()]).toEqual([['a', 'KeyB', 'pointer'], []]);
});

test('a tap waits through the refreshes between two fixed steps', () => {
  const { scene, loop, tap, tick } = openGame();
  loop.start(100);
  tap('a');
  scene.idle();
  scene.idle();
  expect([tick(), tick()]).toEqual([['a'], []]);
});

test('a key that a tick has seen is up in the tick after its release, although it repeated', () => {
  const { key, tap, tick } = openGame();
  key('keydown', 'a');
  expect([tick(), tick()]).toEqual([['a'], ['a']]);
  tap('a');
  expect(tick()).toEqual([]);
});

test('a listener sees the key as its event left it', () => {
  const { stage, tap, tick } = openGame();
  const states = [];
  for (const type of ['keydown', 'keyup']) stage.on(type, () => states.push(stage.isKeyDown('a')));
  tap('a');
  tick();
  expect(states).toEqual([true, false]);
});

test.each([
  ['stopped', ({ loop }, paused) => (paused ? loop.stop() : loop.start())],
  ['hidden', ({ loop }, hidden) => Object.assign(loop, { hidden })],
  ['idle', ({ player, stage }, idle) => (idle ? player.remove() : stage.add(player))],
])('a tap on a stage that is %s is not saved up', (_how, pause) => {
  const game = openGame();
  game.loop.start();
  pause(game, true);
  game.tick();
  game.tap('a');
  game.key('keydown', 'b');
  game.scene.idle();
  pause(game, false);
  expect(game.tick()).toEqual(['KeyB']);
});

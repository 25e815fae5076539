import { expect, test } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import { createScene } from '../../../src/worker/api/headless.js';
import { framesNamed, setUp, stateOf } from './scene.js';

const { along, parallel, play, repeat, sequence, tween, wait } = act;
const frames = framesNamed('ab');
const foreignFrame = { ...frames[0].toJSON(), $worker: -1 };
const nest = (times, wrap) => Array.from({ length: times }).reduce(wrap, wait(1));
const cyclic = sequence();
cyclic.actions.push(cyclic);

test.each([
  ['invalid-action', /An action must be/, () => tween],
  ['invalid-action', /An action must be/, () => sequence([wait(1)])],
  ['invalid-action', /Did you mean "tween"/, () => ({ type: 'twen' })],
  ['invalid-action', /no type "constructor"/, () => ({ type: 'constructor' })],
  ['invalid-action', /tween's ms .* NaN/, () => tween({ x: 1 }, NaN)],
  ['invalid-action', /wait's ms .* -1/, () => wait(-1)],
  ['invalid-action', /easing .* "bouncy"/, () => tween({ x: 1 }, 1, 'bouncy')],
  ['invalid-action', /easing/, () => tween({ x: 1 }, 1, [2, 0, 0, 1])],
  ['unknown-prop', /Did you mean "rotation"/, () => tween({ rotate: 1 }, 1)],
  ['invalid-value', /x must be .* NaN/, () => tween({ x: NaN }, 1)],
  ['invalid-value', /x must be .* "\+=a"/, () => tween({ x: '+=a' }, 1)],
  ['invalid-value', /width must be/, () => tween({ width: null }, 1)],
  ['invalid-value', /tint must be/, () => tween({ tint: '+=1' }, 1)],
  ['invalid-value', /x must be/, () => act.velocity({ x: '+=1' })],
  ['invalid-action', /numeric prop .* "visible"/, () => tween({ visible: true }, 1)],
  ['invalid-action', /numeric prop .* "tint"/, () => act.spring({ tint: 0 })],
  ['invalid-action', /damping/, () => act.spring({ x: 0 }, { damping: 0 })],
  ['invalid-action', /repeats endlessly/, () => repeat(sequence(wait(0), act.emit('a')))],
  ['invalid-action', /repeats endlessly/, () => play({ frames, durations: [0, 0] }, { loop: true })],
  ['invalid-action', /times .* 1.5/, () => repeat(wait(1), 1.5)],
  ['invalid-action', /yoyo's duration/, () => act.yoyo(repeat(wait(1)))],
  ['invalid-action', /animation/, () => play([])],
  ['invalid-action', /animation/, () => play('walk')],
  ['invalid-action', /animation/, () => play({ frames, durations: [1] })],
  ['invalid-action', /Did you mean "pingPong"/, () => play(frames, { pingpong: true })],
  ['foreign-handle', /another stage/, () => play([foreignFrame])],
  ['foreign-handle', /another stage/, () => act.set({ image: foreignFrame })],
  ['foreign-handle', /another stage/, () => act.spawn({ image: foreignFrame })],
  ['foreign-handle', /another stage/, () => act.follow(createScene().add())],
  ['invalid-action', /target/, () => act.follow({ x: 1, y: 2 })],
  ['invalid-action', /sprites/, () => act.stagger([null], wait(1), 1)],
  ['invalid-action', /at must be from 0.5/, () => act.keyframes([{ at: 0.5 }, { at: 0.2 }], 1)],
  ['invalid-action', /path/, () => along('circle', 1)],
  ['invalid-action', /has a length/, () => along('M1 1L1 1', 1)],
  ['invalid-value', /character 7/, () => along('M0 0 L5', 1)],
  ['invalid-value', /malformed/, () => along('M0 0h1z 5 5', 1)],
  ['invalid-value', /malformed/, () => along('M0 0h1e999', 1)],
  ['limit-exceeded', /nesting/, () => nest(64, (inner) => sequence(inner))],
  ['limit-exceeded', /nesting/, () => cyclic],
  ['limit-exceeded', /number of steps/, () => nest(50, (inner) => parallel(inner, inner))],
])('bad action %# throws %s %s, and takes nothing over', async (code, message, make) => {
  const { ship } = setUp();
  const older = ship.run(tween({ y: 1 }, 10));
  expect(() => ship.run(sequence(act.set({ y: 5 }), make()))).toThrow(
    expect.objectContaining({ name: 'SpriteThreadError', code, message: expect.stringMatching(message) }),
  );
  expect([ship.y, await stateOf(older)]).toEqual([0, 'running']);
});

test('an action may nest 64 deep, and a sequence may be long', async () => {
  const { stage, ship } = setUp();
  const deep = ship.run(nest(63, (inner) => sequence(inner)));
  ship.run({ type: 'sequence', actions: Array(20_000).fill(tween({ x: '+=1' }, 1)) });
  stage.step(20_000);
  expect([await deep, ship.x]).toEqual(['finished', 20_000]);
});

test('bad options and steering throw at the call', () => {
  const { ship } = setUp();
  const run = ship.run(wait(1));
  for (const attempt of [
    () => ship.run(wait(1), null),
    () => ship.run(wait(1), { paused: 1 }),
    () => ship.run(wait(1), { signal: new AbortController() }),
    () => run.seek(NaN),
    () => Object.assign(run, { speed: -1 }),
    () => ship.glide({ x: NaN }, 1),
  ]) {
    expect(attempt).toThrow(expect.objectContaining({ code: 'invalid-value' }));
  }
});

test('a repeat too fine to keep up with rejects, or raises an error if nobody awaits it', async () => {
  const { stage, ship } = setUp();
  const tooFine = repeat(wait(1e-9));
  ship.run(tooFine);
  stage.step(10);
  await new Promise(setImmediate);
  expect(() => stage.step(0)).toThrow(/million steps/);

  const caught = ship.run(tooFine).catch((error) => error.code);
  stage.step(10);
  expect(await caught).toBe('limit-exceeded');
  stage.step(0);
  expect(stage.scene.busy).toBe(false);
});

import { expect, test, vi } from 'vitest';
import { Kind } from '../../../src/shared/input';
import { inputOf } from '../../../src/worker/features/input/queries';
import { seeded } from '../support/random';
import { openSession } from '../support/session';

test('the page is told of just the kinds of input that sprites on the stage want, and keys reach just those', () => {
  const random = seeded(1);
  const { stage, session } = openSession();
  const heard = [];
  const sprites = [0, 1, 2].map(() => ({ sprite: stage.add({ cursor: 'grab' }), stop: null }));
  const input = inputOf(session.scene);
  let told = 0;
  input.tell = ({ kinds }) => {
    told = kinds;
  };
  for (let round = 0; round < 300; round++) {
    const each = random.pick(sprites);
    const { sprite } = each;
    const roll = random();
    if (roll < 0.2) sprite.remove();
    else if (roll < 0.4) stage.add(sprite);
    else if (roll < 0.7) sprite.cursor = random.pick([null, null, 'grab']);
    else each.stop = each.stop ? each.stop() : sprite.on('keydown', () => heard.push(each));

    heard.length = 0;
    input.receive({ type: 'keydown', fields: { key: 'a', code: 'KeyA' } });
    session.loop.tick(1);
    session.loop.afterDraw();
    const present = sprites.filter(({ sprite }) => sprite.stage);
    const typists = present.filter(({ stop }) => stop);
    const pointer = present.some(({ sprite }) => sprite.cursor) ? Kind.Pointer : 0;
    expect(told).toBe(pointer | (typists.length > 0 ? Kind.Key : 0));
    expect(heard.map((each) => sprites.indexOf(each)).sort()).toEqual(
      typists.map((each) => sprites.indexOf(each)),
    );
  }
});

test('a listener costs the same however many types its sprite listens for already', () => {
  const { stage, session } = openSession();
  const input = inputOf(session.scene);
  input.tell = vi.fn();
  for (let i = 0; i < 1000; i++) stage.on(`signal ${i}`, () => {});
  const keys = vi.spyOn(session.scene.root.listeners, 'keys');
  stage.on('wheel', () => {});
  session.loop.afterDraw();
  expect(keys).not.toHaveBeenCalled();
  expect(input.tell).toHaveBeenLastCalledWith(expect.objectContaining({ kinds: Kind.Wheel }));
});

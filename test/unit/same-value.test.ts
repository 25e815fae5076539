import { expect, test } from 'vitest';
import { isSame } from '../../src/shared/same-value.js';
import { Sprite } from '../../src/worker/public.js';

test.each(['every', 'destroyed', 'length'])('data with a field named %s compares by value', (name) => {
  expect([isSame({ [name]: 5 }, { [name]: 5 }), isSame({ [name]: 5 }, { [name]: 6 })]).toEqual([true, false]);
});

test('a sprite is the same only as itself', () => {
  const sprite = new Sprite();
  expect([isSame([sprite], [sprite]), isSame([sprite], [new Sprite()])]).toEqual([true, false]);
});

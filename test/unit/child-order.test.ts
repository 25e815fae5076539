import { expect, test } from 'vitest';
import { childrenToMove, withStragglers } from '../../src/main/react/child-order';

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item) =>
        permutations(items.filter((other) => other !== item)).map((rest) => [item, ...rest]),
      );

const afterMoves = (present, moved) => [...present.filter((child) => !moved.includes(child)), ...moved];

test('the moves give every order, and one fewer does not', () => {
  const present = [...'abcde'];
  for (const wanted of permutations(present)) {
    const moved = childrenToMove(present, wanted);
    expect(afterMoves(present, moved)).toEqual(wanted);
    if (moved.length > 0) expect(afterMoves(present, moved.slice(1))).not.toEqual(wanted);
  }
});

test('a child in its exit stays after the one that it follows', () => {
  expect(withStragglers([...'XaYZbc'], [...'cba']).join('')).toBe('XcbaYZ');
});

import { expect, test } from 'vitest';
import { Changes } from '../../../src/shared/collections/changes';
import { Mark } from '../../../src/shared/collections/mark';
import { PROPS } from '../../../src/shared/props';
import { BOXED } from '../../../src/shared/protocol';
import { Sprite } from '../../../src/worker/public.js';

/** Gives a function that tells what a sprite is sent for each next set of props. */
function sender() {
  const sent = { values: [], count: 0 };
  return (props, lost = false) => {
    const changes = new Changes(1);
    changes.compare(Mark.Row, 7, sent, props, false);
    changes.record(lost);
    const { words, values } = changes;
    const told = {};
    for (let at = 2; at < words.length; at += 2) {
      const [code, word] = words.slice(at);
      if (code === Mark.Reset) told[PROPS[word].name] = 'default';
      else told[PROPS[code % BOXED].name] = code < BOXED ? word : values[word];
    }
    return words.length > 0 ? told : null;
  };
}

test('only the props that differ are sent, and nothing of a row that is the same', () => {
  const send = sender();
  expect(send({ x: 1, y: 2, text: 'a' })).toEqual({ x: 1, y: 2, text: 'a' });
  expect(send({ text: 'a', y: 2, x: 1 })).toBeNull();
  expect(send({ x: 1, y: 3, text: 'a' })).toEqual({ y: 3 });
});

test('a prop that is left out or undefined goes back to its default, once', () => {
  const send = sender();
  send({ x: 1, tint: 'red', alpha: 0.5 });
  expect(send({ x: 1, alpha: undefined })).toEqual({ tint: 'default', alpha: 'default' });
  expect(send({ x: 1 })).toBeNull();
});

test('nested values are compared by what is in them, even if changed in place', () => {
  const send = sender();
  const props = {
    line: {
      points: [
        [0, 0],
        [5, 5],
      ],
    },
    mesh: { vertices: new Float32Array(6) },
  };
  send(props);
  expect(send(structuredClone(props))).toBeNull();
  props.line.points[1][0] = 6;
  expect(send(props)).toEqual({
    line: {
      points: [
        [0, 0],
        [6, 5],
      ],
    },
  });
  props.mesh.vertices[5] = 1;
  expect(Object.keys(send(props))).toEqual(['mesh']);
  props.line.closed = true;
  expect(Object.keys(send(props))).toEqual(['line']);
  props.line.points.pop();
  expect(Object.keys(send(props))).toEqual(['line']);
  expect(send(props)).toBeNull();
});

test('a sprite is the same only as itself', () => {
  const send = sender();
  const [a, b] = [new Sprite(), new Sprite()];
  send({ line: { points: [a, a] } });
  expect(send({ line: { points: [a, a] } })).toBeNull();
  expect(send({ line: { points: [a, b] } }).line.points[1]).toBe(b);
});

test('what was lost on its way is sent again, and nothing else', () => {
  const send = sender();
  send({ x: 1, y: 1, tint: 'red' });
  send({ x: 2, y: 1 }, true);
  expect(send({ x: 2, y: 1 })).toEqual({ x: 2, tint: 'default' });
});

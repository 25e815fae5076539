import { expect, test } from 'vitest';
import { regions } from '../../../src/worker/assets/texture';
import '../../../src/worker/entries/masks';
import { Sprite } from '../../../src/worker/index';
import { blankFrame, openSession } from '../support/session';

const image = blankFrame(50, 50);

function open() {
  let list = null;
  const { session, stage, errors } = openSession({
    draw(drawn) {
      list = drawn;
      list.markDrawn();
    },
  });
  /** Draws, and gives the entries that show. */
  const draw = () => {
    session.display.draw();
    expect(errors).toEqual([]);
    return [...list.entries].filter(([slot, entry]) => list.holds(slot, entry)).map(([, entry]) => entry);
  };
  return { stage, draw, add: (props, parent = stage) => parent.add(new Sprite(props)) };
}

const pictureOf = ({ inputs: [, matte] }) => matte.list.entries.get(0).texture;

test('a rounded rectangle or an ellipse needs no buffer, as a shape or as a sprite', () => {
  const { add, draw } = open();
  const size = { width: 40, height: 30 };
  add({ image }, add({ ...size, cornerRadius: 9, mask: 'shape' }));
  const mask = add({ ...size, shape: 'ellipse', fill: 'red' });
  add({ image, mask });
  expect(draw()).toEqual([]);
  mask.image = image;
  expect(draw()).toHaveLength(1);
});

test('a buffer is as large as what may show, and not as its contents', () => {
  const { add, draw } = open();
  add({ image, width: 5000, height: 5000, mask: add({ image, x: 20, y: 20 }) });
  const { width, height } = draw()[0].inputs[0].list;
  expect([width, height]).toEqual([64, 64]);
});

test("a mask's picture is shared, and is not drawn again when it or its users move", () => {
  const { add, draw } = open();
  const mask = add({ image });
  const users = [0, 10].map((x) => add({ image, x, mask }));
  const [first, second] = draw().map(pictureOf);
  expect(first).toBe(second);
  const { version } = first;
  mask.x = 7;
  users[0].y = 3;
  expect(draw().map((entry) => pictureOf(entry).version)).toEqual([version, version]);
  mask.width = 30;
  expect(draw().map((entry) => pictureOf(entry).version)).toEqual([version + 1, version + 1]);
});

test('a change elsewhere redraws no mask', () => {
  const { add, draw } = open();
  add({ image, mask: add({ image }) });
  const other = add({ image });
  const versions = () => draw()[0].inputs.map(({ texture }) => texture.version);
  const before = versions();
  other.x = 9;
  expect(versions()).toEqual(before);
});

test.each([
  ['dropped', (user) => user.set({ mask: null })],
  ['destroyed', (_, mask) => mask.destroy()],
  ['left with its sprite off the stage', (user) => user.remove()],
])('no buffer outlives a mask that is %s', (_, end) => {
  const { add, draw } = open();
  const live = () => regions.filter(Boolean).length;
  const before = live();
  const mask = add({ image });
  const user = add({ image, mask });
  draw();
  expect(live()).toBe(before + 3);
  end(user, mask);
  draw();
  expect(live()).toBe(before);
});

import { expect, test } from 'vitest';
import { seeded } from '../support/random';
import { collect, from, parallel, Sprite, sequence, set, tween } from './scene';

test('rows come, change and go by key', () => {
  const { rows, onStage } = collect();
  rows.sync([
    { id: 'a', x: 1 },
    { id: 2, x: 2 },
  ]);
  const [a, two] = onStage();
  rows.sync(
    new Set([
      { id: 'c', x: 3 },
      { id: 'a', y: 4 },
    ]),
  );
  expect([rows.size, rows.get('a') === a, a.x, a.y]).toEqual([2, true, 0, 4]);
  expect([rows.get(2), two.destroyed]).toEqual([undefined, true]);
  rows.upsert([{ id: 'd' }]);
  rows.delete(['a', 'a', 'never there']);
  expect(onStage()).toEqual([rows.get('c'), rows.get('d')]);
  expect(a.destroyed).toBe(true);
});

test.each([
  ['a duplicate key', { id: 'new' }, /Two rows have the key "new"/],
  ['a missing key', {}, /key of the row at index 3 must be a string or a number, not undefined/],
  ['a key of NaN', { id: NaN }, /index 3 .* not NaN/],
  ['a bad prop', { id: 'z', x: NaN }, /In the row "z": x must be a finite number/],
  ['an unknown prop', { id: 'z', aplha: 1 }, /In the row "z": .*Did you mean "alpha"/],
  ['a bad prop of a child', { id: 'z', kids: [{ text: 5 }] }, /In the row "z": text must be a string/],
])('%s is named, and changes nothing', async (_name, bad, message) => {
  const { rows, step, onStage } = collect({ exit: tween({ alpha: 0 }, 100) });
  rows.sync([{ id: 'a', x: 1, kids: [{ text: 'A' }] }, { id: 'b' }, { id: 'leaving' }]);
  rows.delete(['leaving']);
  const [a, b, leaving] = onStage();
  expect(() => rows.sync([{ id: 'a', x: 9 }, { id: 'new' }, { id: 'leaving' }, bad])).toThrow(message);
  expect([rows.size, rows.get('new'), rows.get('leaving')]).toEqual([2, undefined, undefined]);
  await step(100);
  expect([onStage().length, a.x, a.children.length, b.alpha, leaving.destroyed]).toEqual([2, 1, 1, 1, true]);
  rows.sync([{ id: 'a', x: 9 }]);
  expect(a.x).toBe(9);
});

test('bad options and arguments are refused', () => {
  const { rows } = collect();
  expect(() => collect({ key: 'id' })).toThrow(/key must be a function/);
  expect(() => collect({ glide: { queue: true } })).toThrow(/glide.ms must be a finite number/);
  expect(() => collect({ glide: { ms: 1, queue: 'no' } })).toThrow(/glide.queue must be a boolean/);
  expect(() => collect({ exit: { type: 'velocity', rates: {} } })).toThrow(/exit's duration must be finite/);
  expect(() => rows.delete('abc')).toThrow(/keys must be an array/);
  expect(() => rows.sync({ id: 1 })).toThrow(/rows must be an array/);
  rows.destroy();
  expect(() => rows.sync([])).toThrow(/collection has been destroyed/);
});

test('children follow the data, and keep their places', () => {
  const { rows } = collect();
  rows.sync([{ id: 1, kids: [false, { text: 'one' }] }]);
  const [label] = rows.get(1).children;
  rows.sync([{ id: 1, kids: [{ width: 5 }, { text: 'two' }] }]);
  expect([label.text, rows.get(1).children.length]).toEqual(['two', 2]);
  rows.sync([{ id: 1, kids: [{ width: 6 }] }]);
  expect([label.destroyed, rows.get(1).children.map(({ width }) => width)]).toEqual([true, [6]]);
});

test('a row whose sprite was destroyed gets a new one', () => {
  const { rows } = collect();
  const data = [{ id: 1, x: 5, kids: [{ text: 'one' }] }];
  rows.sync(data);
  rows.get(1).destroy();
  rows.sync(data);
  expect([rows.get(1).destroyed, rows.get(1).x, rows.get(1).children[0].text]).toEqual([false, 5, 'one']);
});

test('a row can name a later row of its own collection', async () => {
  const { rows, step } = collect({
    props: ({ x, to }) => ({ x, line: to && { points: [[0, 0], rows.get(to)] } }),
  });
  rows.sync([
    { id: 'a', x: 0, to: 'b' },
    { id: 'b', x: 30 },
  ]);
  await step(0);
  expect(rows.get('a').get().line.points[1]).toBe(rows.get('b'));
});

test('a mesh keeps nothing that its row has stopped giving', () => {
  const { rows } = collect();
  const vertices = [0, 0, 9, 0, 0, 9];
  rows.sync([{ id: 1, mesh: { vertices, uvs: [0, 0, 1, 0, 0, 1] } }]);
  rows.sync([{ id: 1, mesh: { vertices } }]);
  expect(rows.get(1).get().mesh).toEqual({ vertices });
});

test('a value that its feature refuses is raised, and the rest is applied', () => {
  const { stage, rows } = collect();
  rows.sync([
    { id: 1, x: 5, line: { points: [undefined] } },
    { id: 2, x: 6 },
  ]);
  expect(() => stage.step(0)).toThrow(/Point 0 of a line/);
  expect([rows.get(1).x, rows.get(2).x]).toEqual([5, 6]);
});

test('an event from a descendant tells of its row, as that was last given', () => {
  const { rows } = collect();
  const heard = [];
  const stop = rows.on('ping', ({ key, row, sprite, target, data }) =>
    heard.push([key, row, sprite, target, data]),
  );
  rows.sync([{ id: 'a' }, { id: 'b' }]);
  const latest = { id: 'b' };
  rows.upsert([latest]);
  const inner = rows.get('b').add().add();
  inner.emit('ping', 3);
  stop();
  inner.emit('ping', 4);
  expect(heard.length).toBe(1);
  for (const [i, value] of ['b', latest, rows.get('b'), inner, 3].entries()) expect(heard[0][i]).toBe(value);
});

test('it lies in its parent, and ends with it', () => {
  const { stage } = collect();
  const parent = stage.add({ x: 100 });
  const { rows } = collect({ parent }, stage);
  rows.sync([{ id: 1, x: 5 }]);
  expect(rows.get(1).toStage().x).toBe(105);
  parent.destroy();
  expect([rows.destroyed, rows.size, rows.get(1)]).toEqual([true, 0, undefined]);
});

test('a sprite can keep a collection from its action', async () => {
  const { stage, rows, step } = collect({ glide: 100, enter: from({ alpha: 0 }, 100) });
  const samples = [[{ id: 1, x: 10 }], [{ id: 1, x: 20 }]];
  class Feed extends Sprite {
    action() {
      if (samples.length) rows.sync(samples.shift());
    }
  }
  stage.add(new Feed());
  await step(10);
  expect([rows.get(1).x, rows.get(1).alpha < 0.2]).toEqual([10, true]);
  for (let i = 0; i < 12; i++) await step(10);
  expect([rows.get(1).x, rows.get(1).alpha]).toEqual([20, 1]);
});

test.each([false, true])(
  'whatever the data does, the scene comes to rest as it says (queue: %s)',
  async (queue) => {
    for (let seed = 0; seed < 30; seed++) {
      const random = seeded(seed);
      const { rows, step, onStage } = collect({
        glide: { ms: random.pick([0, 50]), queue },
        enter: sequence(from({ alpha: 0 }, 30), from({ y: -50, scaleX: 3 }, 30)),
        exit: parallel(set({ tint: 'blue' }), tween({ alpha: 0, y: '+=40', width: 0 }, 60)),
      });
      const maybe = (...values) => random.pick([undefined, ...values]);
      const rowFor = (id) => ({
        id,
        x: maybe(10, 20),
        y: maybe(10, 20),
        alpha: maybe(0.5),
        width: maybe(4, 8),
        tint: maybe('red'),
        kids: [maybe({ y: random.below(3) })],
      });
      const model = new Map();
      for (let turn = 0; turn < 30; turn++) {
        const some = [0, 1, 2, 3].filter(() => random() < 0.5);
        const verb = random.pick(['sync', 'upsert', 'delete']);
        if (verb === 'sync') model.clear();
        for (const id of some) verb === 'delete' ? model.delete(id) : model.set(id, rowFor(id));
        rows[verb](verb === 'delete' ? some : some.map((id) => model.get(id)));
        if (random() < 0.7) await step(random.pick([0, 10, 25, 70]));
      }
      await step(5000);
      await step(5000);
      expect([rows.size, onStage().length], `seed ${seed}`).toEqual([model.size, model.size]);
      for (const { id, x = 0, y = 0, alpha = 1, width = 0, tint = 0xffffff, kids } of model.values()) {
        const sprite = rows.get(id);
        expect(sprite.get(), `seed ${seed}`).toMatchObject({
          x,
          y,
          alpha,
          width,
          tint,
          scaleX: 1,
          pointerEvents: true,
        });
        expect(sprite.children.map(({ y }) => ({ y }))).toEqual(kids.filter(Boolean));
      }
    }
  },
);

test("a row's children are drawn in the order of their list, whichever came first", () => {
  const { rows } = collect({ glide: 100 });
  const order = (...xs) => {
    rows.sync([{ id: 1, kids: xs.map((n) => n && { tags: [`${n}`] }) }]);
    return rows.get(1).children.map(({ tags }) => +tags[0]);
  };
  expect(order(false, 2, false, 4)).toEqual([2, 4]);
  const [label] = rows.get(1).children;
  expect(order(1, 2, 3, 4, 5)).toEqual([1, 2, 3, 4, 5]);
  expect(order(1, 2, false, 4, 5)).toEqual([1, 2, 4, 5]);
  expect(order(1, 2, 3, 4, 5)).toEqual([1, 2, 3, 4, 5]);
  expect(rows.get(1).children[1]).toBe(label);
});

test('a collection ends a row that was moved to another parent too', () => {
  const { stage, rows } = collect();
  rows.sync([{ id: 1 }]);
  const dragged = stage.add(rows.get(1));
  rows.destroy();
  expect(dragged.destroyed).toBe(true);
});

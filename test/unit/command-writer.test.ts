import { expect, test } from 'vitest';
import { CommandWriter } from '../../src/main/transport/command-writer';
import { Id, Op } from '../../src/shared/protocol';
import { features } from '../../src/worker/registry/registry';
import { readProps } from '../../src/worker/scene/props';
import { seeded } from './support/random';
import { openSession } from './support/session';

/** A writer whose worker reads nothing until `catchUp`. */
function stalledWriter(session) {
  const waiting = [];
  const sizes = [];
  const deliver = (words, values) => {
    sizes.push(words.length + values.length);
    return new Promise((resolve) =>
      waiting.push(() => resolve(session.page.commands.receive(words, values))),
    );
  };
  async function catchUp() {
    await new Promise(setImmediate);
    while (waiting.length > 0) {
      waiting.shift()();
      await new Promise(setImmediate);
    }
  }
  return { writer: new CommandWriter(deliver, (_prop, value) => value), sizes, catchUp };
}

test('one synchronous run is one packet, and a refused command leaves no trace in it', async () => {
  const { session } = openSession();
  const { writer, sizes, catchUp } = stalledWriter(session);
  writer.create(3, Id.Root, { x: 1 });
  expect(() => writer.set(3, { x: 2, alpha: 'half' })).toThrow('alpha must be a finite number, not "half".');
  expect(() => writer.create(4, Id.Root, { nope: 1 })).toThrow('no prop "nope"');
  writer.set(3, { y: 1e300, visible: false });
  await catchUp();
  expect(sizes).toHaveLength(1);
  expect(session.scene.stage.children.map((sprite) => [sprite.x, sprite.y, sprite.visible])).toEqual([
    [1, 1e300, false],
  ]);
});

test('merged or not, every read sees exactly the writes before it', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const { session, errors } = openSession();
    const { writer, catchUp } = stalledWriter(session);
    const [expected, actual] = [[], []];
    const initial = { x: 0, visible: true, tint: 0xffffff, cursor: null, width: 0 };
    const model = new Map([3, 4, 5].map((id) => [id, { ...initial }]));
    features.commands.read = ({ node }) => actual.push(readProps(node));
    const read = (id) => {
      writer.named(Op.Named, id, 0, ['read'], {});
      expected.push(expect.objectContaining({ ...model.get(id), width: model.get(id).width ?? 0 }));
    };
    for (const id of model.keys()) writer.create(id, Id.Root, {});
    for (let turn = 0; turn < 400; turn++) {
      const id = random.pick([3, 4, 5]);
      const all = {
        visible: random() < 0.5,
        x: random(),
        tint: random.pick(['#f00', 255]),
        width: random.pick([null, turn]),
        cursor: `c${turn}`,
      };
      const props = Object.fromEntries(Object.entries(all).filter(() => random() < 0.5));
      writer.set(id, props);
      Object.assign(model.get(id), props);
      if (random() < 0.04) read(id);
      await null;
    }
    [3, 4, 5].forEach(read);
    await catchUp();
    expect(actual).toEqual(expected);
    expect(errors).toEqual([]);
  }
});

test('while the worker is behind, writes to the same props take no more room', async () => {
  const { session } = openSession();
  const { writer, sizes, catchUp } = stalledWriter(session);
  writer.create(3, Id.Root, {});
  for (let x = 0; x <= 5000; x++) {
    writer.set(3, { x, cursor: `c${x}` });
    await null;
  }
  await catchUp();
  expect(session.scene.stage.children[0].x).toBe(5000);
  expect(sizes.length).toBeLessThan(70);
  expect(sizes.at(-1)).toBeLessThan(20);
});

test('past the limit, what cannot be merged is refused as overloaded, and nothing accepted is lost', async () => {
  const { session } = openSession();
  const { writer, catchUp } = stalledWriter(session);
  let [sent, received] = [0, 0];
  features.commands.count = () => received++;
  const flood = async () => {
    for (; sent < 1000; sent++) {
      writer.named(Op.Named, Id.Root, 0, ['count'], { transfer: [{ byteLength: 1 << 20 }] });
      await null;
    }
  };
  await expect(flood()).rejects.toMatchObject({ code: 'overloaded' });
  await catchUp();
  expect(received).toBe(sent);
  writer.set(Id.Root, {});
});

test('a position is checked like any other props, and keeps the props beside it', async () => {
  const { session } = openSession();
  const { writer, catchUp } = stalledWriter(session);
  for (const id of [3, 4, 5]) writer.create(id, Id.Root, {});
  writer.set(3, { x: 1.5, y: -2 });
  writer.set(4, { x: 3, y: 4, alpha: 0.5 });
  writer.set(5, { y: 6, x: 5 });
  for (const y of [Number.NaN, Infinity, '1', null])
    expect(() => writer.set(3, { x: 9, y })).toThrow('y must be a finite number');
  expect(() => writer.set(3, null)).toThrow('a plain object');
  await catchUp();
  expect(session.scene.stage.children.map(({ x, y, alpha }) => [x, y, alpha])).toEqual([
    [1.5, -2, 1],
    [3, 4, 0.5],
    [5, 6, 1],
  ]);
});

test('large packets arrive whole in buffers that were handed back, with nothing of what those held', async () => {
  const packets = [];
  const writer = new CommandWriter(
    async (words, _values, transfer) => {
      const received = structuredClone(words, { transfer });
      packets.push({ words: [...received], reused: new Float64Array(received.buffer).at(-1) === -1 });
      return [new Float64Array(received.buffer).fill(-1).buffer];
    },
    (_prop, value) => value,
  );
  const counts = [3000, 2900, 2, 2800, 9000];
  for (const count of counts) {
    for (let id = 0; id < count; id++) writer.set(id, { x: count, y: id / 2 });
    await new Promise(setImmediate);
  }
  const expected = (count) =>
    Array.from({ length: count }, (_, id) => [Op.Set, id, 2, 0, count, 1, id / 2]).flat();
  expect(packets.map(({ words }) => words)).toEqual(counts.map(expected));
  expect(packets[1].reused).toBe(true);
});

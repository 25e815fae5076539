import { expect, test } from 'vitest';
import { collect, destroy, from, parallel, repeat, sequence, set, tween, wait, yoyo } from './scene';

const close = (...numbers) => numbers.map((number) => expect.closeTo(number, 6));

test('a new row appears in place, and each changed number glides at its own even pace', async () => {
  const { rows, step } = collect({ glide: 100 });
  const at = (x, y, rest) => rows.sync([{ id: 1, x, y, width: 10, kids: [{ x }], ...rest }]);
  at(100, 0);
  const sprite = rows.get(1);
  expect(sprite.x).toBe(100);
  at(200, 0, { width: 30, zIndex: 4 });
  await step(50);
  expect([sprite.x, sprite.width, sprite.children[0].x, sprite.zIndex]).toEqual(close(150, 20, 150, 4));
  at(200, 40, { width: 30 });
  await step(50);
  expect([sprite.x, sprite.y]).toEqual(close(200, 20));
  await step(50);
  expect([sprite.x, sprite.y]).toEqual([200, 40]);
});

test('a heading turns the short way round, and ends on the number given', async () => {
  const { rows, step } = collect({ glide: 100 });
  rows.sync([{ id: 1, rotation: 3 }]);
  rows.sync([{ id: 1, rotation: -3 }]);
  await step(50);
  expect(Math.cos(rows.get(1).rotation)).toBeCloseTo(-1);
  await step(50);
  expect(rows.get(1).rotation).toBe(-3);
});

test('a set or a run takes one prop from a glide, and leaves it the others', async () => {
  const { rows, step } = collect({ glide: 100 });
  rows.sync([{ id: 1 }]);
  rows.sync([{ id: 1, x: 100, y: 100, scaleX: 3 }]);
  const sprite = rows.get(1);
  sprite.x = -5;
  sprite.run(tween({ y: -10 }, 50));
  await step(25);
  await step(75);
  expect([sprite.x, sprite.y, sprite.scaleX]).toEqual([-5, -10, 3]);
});

test('queued glides pass through every sample, and turn its corners', async () => {
  const { rows, step } = collect({ glide: { ms: 100, queue: true } });
  for (const [x, y] of [
    [0, 0],
    [100, 0],
    [100, 100],
    [0, 100],
  ])
    rows.sync([{ id: 1, x, y }]);
  const path = [];
  for (const ms of [50, 50, 50, 100, 100]) {
    await step(ms);
    path.push([rows.get(1).x, rows.get(1).y]);
  }
  expect(path).toEqual([close(50, 0), close(100, 0), close(100, 50), close(50, 100), close(0, 100)]);
});

test('a queue does not fall ever further behind a quick feed', async () => {
  const { rows, step } = collect({ glide: { ms: 100, queue: true } });
  for (let x = 0; x <= 300; x++) {
    rows.sync([{ id: 1, x }]);
    await step(50);
  }
  expect(300 - rows.get(1).x).toBeLessThan(20);
  for (let x = 301; x <= 5000; x++) rows.sync([{ id: 1, x }]);
  expect(5000 - rows.get(1).x).toBeLessThan(70);
});

test('data that changes during an entrance takes only its own props, and has the last word', async () => {
  const enter = sequence(from({ alpha: 0, y: -100 }, 100), tween({ scaleX: 1 }, 100));
  const { rows, step } = collect({ enter });
  rows.sync([{ id: 1, scaleX: 0 }]);
  await step(50);
  rows.sync([{ id: 1, y: 30, scaleX: 2 }]);
  await step(25);
  expect([rows.get(1).alpha, rows.get(1).y]).toEqual(close(0.75, 30));
  await step(200);
  expect(rows.get(1)).toMatchObject({ alpha: 1, y: 30, scaleX: 2 });
});

test('a late move neither cancels an exit nor stops its fade', async () => {
  const { rows, step, onStage } = collect({ exit: tween({ alpha: 0, x: 100 }, 100) });
  rows.sync([{ id: 1 }, { id: 2 }]);
  const [glided, moved] = onStage();
  rows.sync([]);
  await step(25);
  glided.glide({ x: -50 }, 10);
  moved.set({ x: -50 });
  await step(25);
  expect([glided.x, glided.alpha, moved.x, moved.alpha]).toEqual(close(-50, 0.5, -50, 0.5));
  await step(50);
  expect([glided.destroyed, moved.destroyed]).toEqual([true, true]);
});

test('a row that returns during its exit keeps its sprite, and eases back', async () => {
  const exit = sequence(parallel(set({ tint: 'red' }), tween({ alpha: 0, y: '+=40' }, 100)), destroy());
  const { rows, step } = collect({ exit });
  rows.sync([{ id: 1, y: 10, alpha: 0.8 }]);
  const sprite = rows.get(1);
  rows.sync([]);
  await step(50);
  expect([rows.size, sprite.y, sprite.alpha, sprite.pointerEvents]).toEqual([0, 30, 0.4, false]);
  rows.sync([{ id: 1, x: 7, y: 10, alpha: 0.8 }]);
  await step(25);
  expect([sprite.x, sprite.y, sprite.alpha]).toEqual(close(7, 20, 0.6));
  await step(500);
  expect(rows.get(1)).toBe(sprite);
  expect(sprite).toMatchObject({ y: 10, alpha: 0.8, tint: 0xffffff, pointerEvents: true, destroyed: false });
});

test('a row that left in the middle of its entrance returns to where that would have ended', async () => {
  const { rows, step } = collect({ enter: tween({ alpha: 1 }, 100), exit: tween({ alpha: 0 }, 100) });
  rows.sync([{ id: 1, alpha: 0 }]);
  const sprite = rows.get(1);
  await step(40);
  rows.sync([]);
  await step(50);
  expect(sprite.alpha).toBeCloseTo(0.2);
  rows.sync([{ id: 1, alpha: 0 }]);
  await step(50);
  expect(sprite.alpha).toBe(1);
});

test('a row that returns just as its exit has ended enters again', async () => {
  const exit = sequence(tween({ scaleX: 0 }, 100), destroy());
  const { stage, rows, step, onStage } = collect({ glide: 100, enter: from({ alpha: 0 }, 100), exit });
  rows.sync([{ id: 1, kids: [{ x: 1 }] }]);
  await step(100);
  rows.sync([]);
  stage.step(100);
  expect(onStage()).toEqual([]);
  rows.sync([{ id: 1, x: 50, kids: [{ x: 9 }] }]);
  await step(50);
  expect(onStage()).toHaveLength(1);
  expect(rows.get(1)).toMatchObject({ x: 50, scaleX: 1, alpha: 0.5, destroyed: false });
  expect(rows.get(1).children[0].x).toBe(9);
});

test('an endless entrance plays on through an exit and a return', async () => {
  const enter = parallel(from({ alpha: 0 }, 100), repeat(tween({ rotation: '+=1' }, 100)));
  const { rows, step } = collect({ enter, exit: tween({ alpha: 0 }, 100) });
  rows.sync([{ id: 1 }]);
  rows.sync([]);
  await step(50);
  rows.sync([{ id: 1 }]);
  await step(25);
  expect([rows.get(1).rotation, rows.get(1).alpha]).toEqual(close(0.75, 0.5));
});

test('rows that are taken off the stage in mid-motion come back as the data has them', async () => {
  const { stage } = collect();
  const parent = stage.add();
  const motion = { glide: 100, enter: from({ alpha: 0 }, 100), exit: tween({ alpha: 0 }, 100) };
  const { rows, step } = collect({ parent, ...motion }, stage);
  rows.sync([{ id: 1 }, { id: 2 }]);
  const leaving = rows.get(2);
  rows.sync([{ id: 1, x: 100 }]);
  await step(30);
  parent.remove();
  rows.upsert([{ id: 1, x: 100, y: 100 }]);
  await step(0);
  stage.add(parent);
  expect(rows.get(1)).toMatchObject({ x: 100, y: 100, alpha: 1 });
  expect(leaving.destroyed).toBe(true);
});

test('under reduced motion, rows are at rest after one tick', async () => {
  const motion = { glide: 100, enter: from({ alpha: 0 }, 100), exit: tween({ alpha: 0 }, 100) };
  const { stage, rows, step, onStage } = collect(motion);
  stage.scene.reducedMotion = true;
  rows.sync([{ id: 1 }, { id: 2 }]);
  rows.sync([{ id: 1, x: 100 }]);
  await step(1);
  expect(onStage().map(({ x, alpha }) => [x, alpha])).toEqual([[100, 1]]);
});

test('a return undoes what the exit did, and nothing else', async () => {
  const { rows, step } = collect({ glide: 100, exit: tween({ alpha: 0 }, 100) });
  rows.sync([{ id: 1 }]);
  const sprite = rows.get(1).set({ scaleX: 1.2 });
  rows.sync([{ id: 1, x: 100 }]);
  rows.sync([]);
  // As when the pointer leaves it.
  sprite.run(tween({ scaleX: 1 }, 20));
  await step(50);
  rows.sync([{ id: 1, x: 100 }]);
  await step(25);
  expect([sprite.x, sprite.scaleX, sprite.alpha]).toEqual(close(75, 1, 0.75));
});

test('a row has no access while it leaves, and has it again when it returns', async () => {
  const { rows, step } = collect({ exit: tween({ alpha: 0 }, 100) });
  const data = [{ id: 1, access: { role: 'option', label: 'One' } }];
  rows.sync(data);
  const sprite = rows.get(1);
  rows.sync([]);
  await step(50);
  expect(sprite.get().access).toBeUndefined();
  rows.sync(data);
  expect(sprite.get().access).toEqual(data[0].access);
});

const pulse = repeat(yoyo(tween({ alpha: 0.5, scaleX: 2 }, 50)));

test.each([
  ['a fade, then a spin', sequence(tween({ alpha: 1 }, 100), repeat(tween({ rotation: '+=1' }, 100))), 0],
  ['a late fade', parallel(sequence(wait(60), tween({ alpha: 1 }, 10)), repeat(tween({ y: 1 }, 9))), 0],
  ['a pulse', pulse, 1],
  ['a fade, then a pulse', sequence(from({ alpha: 0 }, 100), pulse), 1],
  ['a pulse with rests', repeat(sequence(wait(75), yoyo(tween({ alpha: 0.5 }, 10)), wait(5))), 1],
])('a row that leaves in an endless entrance (%s) returns to its own values', async (_name, enter, alpha) => {
  for (const before of [25, 130, 1025]) {
    // The longest is the whole exit, after which the sprite has left the stage.
    for (const away of [10, 45, 100]) {
      const { stage, rows, step } = collect({ enter, exit: tween({ alpha: 0 }, 100) });
      rows.sync([{ id: 1, alpha }]);
      const sprite = rows.get(1);
      stage.step(before);
      rows.sync([]);
      stage.step(away);
      rows.sync([{ id: 1, alpha }]);
      await step(500);
      const seen = Array.from({ length: 20 }, () => [stage.step(5), sprite.alpha, sprite.scaleX]);
      const range = [Math.max(...seen.map((each) => each[1])), Math.min(...seen.map((each) => each[2]))];
      expect(range, `after ${before} ms, for ${away}`).toEqual(close(1, 1));
    }
  }
});

test('a row that comes unseen is at the end of its entrance, and what is endless in that plays', async () => {
  const enter = parallel(tween({ alpha: 1 }, 100), repeat(tween({ rotation: '+=1' }, 100)));
  const { stage, rows, step } = collect({ enter });
  stage.scene.host.suspended = true;
  rows.sync([{ id: 1, alpha: 0 }]);
  stage.scene.host.suspended = false;
  expect(rows.get(1).alpha).toBe(1);
  await step(250);
  expect(rows.get(1).rotation).toBeCloseTo(2.5);
});

test('an endless entrance begins anew when its parent is back on the stage', async () => {
  const { stage } = collect();
  const parent = stage.add();
  const { rows, step } = collect({ parent, enter: pulse }, stage);
  rows.sync([{ id: 1 }]);
  await step(25);
  parent.remove();
  rows.upsert([{ id: 2 }]);
  stage.add(parent);
  await step(10);
  expect([rows.get(1).scaleX, rows.get(2).scaleX]).toEqual(close(1.2, 1.2));
});

test('under reduced motion, a row whose entrance is endless still shows', async () => {
  const { stage, rows, step } = collect({ enter: sequence(from({ alpha: 0 }, 100), pulse) });
  stage.scene.reducedMotion = true;
  rows.sync([{ id: 1 }]);
  await step(1);
  expect(rows.get(1).alpha).toBe(1);
});

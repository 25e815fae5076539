import { expect, test } from 'vitest';
import { createScene, Sprite, tween } from '../../../src/worker/index';

class Scripted extends Sprite {
  script = null;
  acted = 0;
  log = [];
  action() {
    this.acted++;
    const { script } = this;
    this.script = null;
    script?.();
  }
  onEnter() {
    this.log.push('enter');
  }
  onLeave() {
    this.log.push('leave');
  }
}

function inTick(stage, script) {
  const director = stage.add(new Scripted());
  director.script = script;
  stage.step(10);
  director.destroy();
}

test('during a tick parent and children stay as they are, and a new sprite first acts in the next', () => {
  const stage = createScene();
  const parent = stage.add(new Scripted());
  const child = new Scripted();
  parent.script = () => {
    parent.add(child);
    expect([parent.children, child.parent]).toEqual([[], null]);
  };
  stage.step(10);
  expect([parent.children[0], child.parent, child.stage]).toEqual([child, parent, stage]);
  expect(child.acted).toBe(0);
  stage.step(10);
  expect(child.acted).toBe(1);
});

test('a sprite removed and added again in one tick stays on the stage, with its runs', () => {
  const stage = createScene();
  const sprite = stage.add(new Scripted());
  sprite.run(tween({ x: 100 }, 100));
  inTick(stage, () => {
    sprite.remove();
    stage.add(sprite);
  });
  stage.step(10);
  expect(sprite.log).toEqual(['enter']);
  expect(sprite.x).toBeCloseTo(20);
});

test('removing a sprite cancels the runs of its descendants too', async () => {
  const stage = createScene();
  const parent = stage.add({});
  const run = parent.add({}).run(tween({ x: 1 }, 100));
  parent.remove();
  expect(await run).toBe('cancelled');
});

test('a destroyed sprite acts no more, even later in the same tick', () => {
  const stage = createScene();
  const first = stage.add(new Scripted());
  const parent = stage.add({});
  const victim = parent.add(new Scripted());
  first.script = () => parent.destroy();
  stage.step(10);
  expect([victim.acted, victim.destroyed, victim.stage, victim.log]).toEqual([
    0,
    true,
    null,
    ['enter', 'leave'],
  ]);
  expect(() => stage.add(victim)).toThrow(expect.objectContaining({ code: 'destroyed' }));
});

test('a child that was asked to go elsewhere outlives its parent', () => {
  const stage = createScene();
  const parent = stage.add({});
  const child = parent.add({});
  inTick(stage, () => {
    stage.add(child);
    parent.destroy();
  });
  expect(child.destroyed).toBe(false);
  expect(child.stage).toBe(stage);
});

test('adding a sprite to itself does nothing, and under its descendant is refused', () => {
  const stage = createScene();
  const top = stage.add({});
  const bottom = top.add({}).add({});
  top.add(top);
  expect(() => bottom.add(top)).toThrow(expect.objectContaining({ code: 'cycle' }));
  expect(stage.children[0]).toBe(top);
  expect(bottom.stage).toBe(stage);
});

test('what an enter hook changes waits for the next tick', () => {
  class Nest extends Sprite {
    onEnter() {
      this.add({});
    }
  }
  const stage = createScene();
  const nest = new Nest();
  const director = stage.add(new Scripted());
  director.script = () => stage.add(nest);
  stage.step(10);
  expect(nest.children).toHaveLength(0);
  stage.step(10);
  expect(nest.children).toHaveLength(1);
});

test('a constructor sees the children that it adds, even in the middle of a tick', () => {
  class Gunship extends Sprite {
    gun = this.add({ x: 3 });
    seen = this.children.length;
  }
  const stage = createScene();
  inTick(stage, () => expect(stage.add(new Gunship()).seen).toBe(1));
});

test('a tree deeper than the limit is refused', () => {
  let sprite = createScene().add({});
  expect(() => {
    for (let depth = 0; depth < 300; depth++) sprite = sprite.add({});
  }).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
});

test('a batch counts towards the limit on sprites', () => {
  const stage = createScene();
  stage.addBatch(1_500_000);
  expect(() => stage.addBatch(600_000)).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
  expect(stage.children).toHaveLength(1);
});

test('a sprite cannot move to another stage', () => {
  const sprite = createScene().add({});
  expect(() => createScene().add(sprite)).toThrow(expect.objectContaining({ code: 'foreign-handle' }));
});

test('adds that are still queued count towards the limit on sprites', () => {
  const stage = createScene();
  inTick(stage, () => {
    stage.addBatch(1_500_000);
    expect(() => stage.addBatch(600_000)).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
  });
  expect(stage.children).toHaveLength(1);
});

test('the camera takes no children', () => {
  expect(() => createScene().camera.add({})).toThrow(expect.objectContaining({ code: 'invalid-value' }));
});

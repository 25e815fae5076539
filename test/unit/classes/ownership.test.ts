import { describe, expect, test } from 'vitest';
import { createScene, follow, Sprite, signalOf, tween, wait } from '../../../src/worker/public.js';

const BOX = { width: 10, height: 10 };

class Level extends Sprite {
  constructor(readonly heard) {
    super();
    this.add({ ...BOX, tags: ['a'] });
    this.add({ ...BOX, tags: ['b'] });
  }

  onEnter(stage) {
    const mine = { owner: this };
    const note = (what) => () => this.heard.push(what);
    stage.onCollision('a', 'b', note('collision'), mine);
    stage.on('ping', note('stage.on'), mine);
    stage.camera.on('ping', note('sprite.on'), mine);
    stage.every(10, note('stage.every'), mine);
    stage.after(20, note('stage.after'), mine);
    stage.camera.every(10, note('sprite.every'), mine);
    stage.camera.after(20, note('sprite.after'), mine);
    stage.afterActions(note('afterActions'), mine);
  }
}

function play(scene, heard) {
  scene.emit('ping');
  scene.camera.emit('ping');
  scene.step(10);
  return heard.splice(0).sort();
}

const ONCE = ['afterActions', 'collision', 'sprite.every', 'sprite.on', 'stage.every', 'stage.on'];

describe.each(['destroy', 'remove'])('after %s', (end) => {
  test('a restarted level hears everything once', () => {
    const scene = createScene();
    const heard = [];
    for (let round = 0; round < 3; round++) {
      const parent = scene.add();
      parent.add(new Level(heard));
      expect(play(scene, heard)).toEqual(ONCE);
      parent[end]();
    }
    expect(play(scene, heard)).toEqual([]);
    expect(scene.scene.busy).toBe(false);
  });

  test('its signal has fired, and a late subscription hears nothing', async () => {
    const scene = createScene();
    const owner = scene.add();
    const signal = signalOf(owner);
    const run = scene.camera.run(wait(100), { signal });
    expect([signal.aborted, signalOf(owner) === signal]).toEqual([false, true]);
    owner[end]();
    expect([signal.aborted, signalOf(owner).aborted, await run]).toEqual([true, true, 'cancelled']);
    const heard = [];
    scene.on('ping', () => heard.push('late'), { owner });
    expect(play(scene, heard)).toEqual([]);
  });
});

test('a level that comes back subscribes afresh, and one that only moves keeps what it has', () => {
  const scene = createScene();
  const heard = [];
  const level = scene.add(new Level(heard));
  level.remove();
  scene.add(level);
  const signal = signalOf(level);
  scene.add().add(level);
  expect(play(scene, heard)).toEqual(ONCE);
  expect(play(scene, heard)).toEqual(expect.arrayContaining(['sprite.after', 'stage.after']));
  expect(signal.aborted).toBe(false);
});

test('a sprite may subscribe before it enters, and hears its own end', () => {
  const scene = createScene();
  const owner = new Sprite();
  const heard = [];
  scene.on('ping', () => heard.push('ping'), { owner });
  owner.on('destroy', () => heard.push('destroy'), { owner });
  scene.add(owner);
  scene.emit('ping');
  owner.destroy();
  expect(play(scene, heard)).toEqual(['destroy', 'ping']);
});

test('destroying the owner in a tick stops its collisions in that tick', () => {
  const scene = createScene();
  const owner = scene.add();
  let count = 0;
  for (const tag of 'abb') scene.add({ ...BOX, tags: [tag] });
  scene.onCollision('a', 'b', () => ++count && owner.destroy(), { owner });
  scene.step(1);
  expect(count).toBe(1);
});

test('with no owner a subscription outlives the sprite that made it', () => {
  const scene = createScene();
  const heard = [];
  const sprite = scene.add();
  sprite.stage.on('ping', () => heard.push('ping'));
  sprite.destroy();
  expect(play(scene, heard)).toEqual(['ping']);
});

test('a bad owner is refused, and nothing is subscribed', () => {
  const scene = createScene();
  const heard = [];
  const note = () => heard.push('heard');
  expect(() => scene.on('ping', note, { owner: {} })).toThrow(/owner must be a Sprite/);
  expect(() => scene.every(1, note, scene.add())).toThrow('every takes its owner as { owner: sprite }.');
  expect(play(scene, heard)).toEqual([]);
});

describe('afterActions', () => {
  test('sees where later sprites, followers and the camera are in this tick', () => {
    const scene = createScene();
    const seen = [];
    scene.afterActions((dt) => seen.push([dt, leader.x, follower.x, scene.camera.x]));
    const follower = scene.add();
    const leader = scene.add();
    leader.run(tween({ x: 100 }, 100));
    follower.run(follow(leader));
    scene.camera.run(follow(leader));
    scene.timeScale = 2;
    scene.step(10);
    expect(seen).toEqual([[20, 20, 20, 20]]);
  });

  test('moves sprites before their collisions are tested', () => {
    const scene = createScene();
    const a = scene.add({ ...BOX, tags: ['a'] });
    scene.add({ ...BOX, x: 50, tags: ['b'] });
    let count = 0;
    scene.onCollision('a', 'b', () => count++);
    scene.afterActions(() => a.set({ x: 45 }));
    scene.step(1);
    expect(count).toBe(1);
  });

  test('waits while its owner is paused, and lets the stage rest', () => {
    const scene = createScene();
    const parent = scene.add({ paused: true });
    let count = 0;
    scene.afterActions(() => count++, { owner: parent.add() });
    scene.step(1);
    expect([count, scene.scene.busy]).toEqual([0, false]);
    parent.paused = false;
    scene.step(1);
    expect([count, scene.scene.busy]).toEqual([1, true]);
  });

  test('one that throws is dropped alone, and one added in a tick waits for the next', () => {
    const scene = createScene();
    let count = 0;
    scene.afterActions(() => {
      scene.afterActions(() => count++);
      throw new Error('oops');
    });
    expect(() => scene.step(1)).toThrow(/afterActions callback.*oops/);
    scene.step(1);
    expect(count).toBe(1);
  });
});

import { expect, test } from 'vitest';
import { Id, Op } from '../../../src/shared/protocol';
import { Sprite } from '../../../src/worker/index';
import { nodeOf } from '../../../src/worker/scene/script.js';
import { seeded } from '../support/random';
import { openSession } from '../support/session';

const ROOT = Id.Root;

/** The rules, with no buffer: every change applies at once, in the order asked. */
class Model {
  parents = new Map();
  dead = new Set();

  childrenOf(id) {
    return [...this.parents].filter(([, parent]) => parent === id).map(([child]) => child);
  }
  isUnder(id, ancestor) {
    return id !== undefined && (id === ancestor || this.isUnder(this.parents.get(id), ancestor));
  }
  /** Returns whether the move is a cycle. */
  move(id, parent) {
    if (id === parent) return false;
    if (this.isUnder(parent, id)) return true;
    this.parents.delete(id);
    if (parent) this.parents.set(id, parent);
    return false;
  }
  destroy(id) {
    for (const child of this.childrenOf(id)) this.destroy(child);
    this.dead.add(id);
    this.parents.delete(id);
  }
  inActingOrder(id = ROOT) {
    return this.childrenOf(id).flatMap((child) => [child, ...this.inActingOrder(child)]);
  }
}

async function play(seed) {
  const random = seeded(seed);
  const { session, writer, errors, stage } = openSession();
  const model = new Model();
  const sprites = new Map();
  const idsOf = (list) => list.map((sprite) => sprite.id);
  let cycles = 0;
  let acted = [];

  class Actor extends Sprite {
    id = Id.FirstSprite + sprites.size;
    onStage = false;
    constructor() {
      super();
      sprites.set(this.id, this);
      session.page.handles.add(nodeOf(this), this.id);
    }
    onEnter() {
      expect(this.onStage).toBe(false);
      this.onStage = true;
    }
    onLeave() {
      expect(this.onStage).toBe(true);
      this.onStage = false;
    }
    action() {
      expect(model.dead.has(this.id)).toBe(false);
      acted.push(this.id);
      while (random() < 0.25) change(false);
    }
  }

  function change(fromPage) {
    const living = [...sprites.keys()].filter((id) => !model.dead.has(id));
    const isNew = living.length < 4 || random() < 0.25;
    const id = isNew ? new Actor().id : random.pick(living);
    const roll = isNew ? 1 : random();
    if (roll < 0.12) {
      model.destroy(id);
      if (fromPage) writer.write(Op.Destroy, id);
      else sprites.get(id).destroy();
      return;
    }
    const parent = roll < 0.3 ? 0 : random() < 0.4 ? ROOT : (random.pick(living) ?? ROOT);
    const isCycle = model.move(id, parent);
    const apply = () =>
      parent ? (sprites.get(parent) ?? stage).add(sprites.get(id)) : sprites.get(id).remove();
    if (fromPage) {
      cycles += Number(isCycle);
      writer.write(Op.Move, id, parent);
    } else if (isCycle) expect(apply).toThrow(expect.objectContaining({ code: 'cycle' }));
    else apply();
  }

  function compare() {
    const onStage = model.inActingOrder();
    expect(idsOf(stage.children)).toEqual(model.childrenOf(ROOT));
    expect(session.scene.spriteCount).toBe(onStage.length);
    const actual = [...sprites.values()].map((sprite) => [
      sprite.destroyed || [sprite.parent?.id, idsOf(sprite.children)],
      sprite.stage === stage,
      sprite.onStage,
    ]);
    const expected = [...sprites.keys()].map((id) => [
      model.dead.has(id) || [sprites.get(model.parents.get(id))?.id, model.childrenOf(id)],
      onStage.includes(id),
      onStage.includes(id),
    ]);
    expect(actual).toEqual(expected);
    expect(errors.map((error) => (error.code === 'cycle' ? 'cycle' : error))).toEqual(
      Array(cycles).fill('cycle'),
    );
  }

  for (let tick = 0; tick < 25; tick++) {
    for (let count = random.below(5); count > 0; count--) change(true);
    await null;
    compare();
    const due = model.inActingOrder();
    acted = [];
    session.loop.tick(16);
    session.display.draw();
    compare();
    const survives = (id) => !model.dead.has(id);
    expect(acted.filter(survives)).toEqual(due.filter(survives));
  }
}

test('random adds, removes, moves and destroys, from the page and from actions, match a plain model', async () => {
  for (let seed = 0; seed < 200; seed++) {
    await play(seed).catch((error) => {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    });
  }
});

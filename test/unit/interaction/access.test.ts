import { expect, onTestFinished, test } from 'vitest';
import { MOST_ITEMS } from '../../../src/worker/features/access/excerpt';
import { accessFeature } from '../../../src/worker/features/access/feature';
import { AccessSystem } from '../../../src/worker/features/access/system';
import { features } from '../../../src/worker/registry/registry';
import { seeded } from '../support/random';
import { openSession } from '../support/session';

features.add(['access'], accessFeature);

/** A stage, and how to give it inputs and get what its page would then have. */
function openMirror() {
  const { stage, session } = openSession();
  const system = session.scene.system(AccessSystem);
  onTestFinished(() => system.release());
  let state = null;
  system.watch((told) => {
    state = told;
  });
  const settle = (...inputs) => {
    for (const input of inputs) system.receive(input);
    session.loop.tick(1);
    session.display.draw();
    session.loop.afterDraw();
    system.flushed();
    return state;
  };
  return { stage, settle };
}

const labelOf = (item) => item?.attributes['aria-label'];
const button = (label) => ({ width: 5, height: 5, access: { role: 'button', label } });

test('after any changes, the mirror nests just the visible sprites with access, and one of them has the focus', () => {
  const random = seeded(3);
  const { stage, settle } = openMirror();
  const sprites = Array.from({ length: 25 }, (_, i) => stage.add(button(`${i}`)));
  const isWithin = (sprite, ancestor) => sprite && (sprite === ancestor || isWithin(sprite.parent, ancestor));
  const expected = (children, parent) =>
    children
      .filter(({ visible }) => visible)
      .flatMap((sprite) => {
        const label = sprite.get().access?.label;
        return [...(label ? [[label, parent]] : []), ...expected(sprite.children, label ?? parent)];
      });
  stage.add(button('lasting'));
  settle({ type: 'focus', id: settle().items[0].id });
  for (let round = 0; round < 400; round++) {
    const [sprite, other] = [random.pick(sprites), random.pick(sprites)];
    const roll = random();
    if (roll < 0.1) sprite.remove();
    else if (roll < 0.3) stage.add(sprite);
    else if (roll < 0.45) sprite.visible = random() < 0.7;
    else if (roll < 0.7) sprite.set(random() < 0.4 ? { access: null } : button(`${sprites.indexOf(sprite)}`));
    else if (!isWithin(other, sprite)) other.add(sprite);

    const { items, focused } = settle();
    const labels = new Map(items.map((item) => [item.id, labelOf(item)]));
    expect(items.map(({ id, parent }) => [labels.get(id), labels.get(parent)])).toEqual(
      expected(stage.children),
    );
    expect(labels.has(focused)).toBe(true);
  }
});

test('a mirror that is cut short keeps live text, and Tab still meets every control in turn', () => {
  const { stage, settle } = openMirror();
  const wanted = [];
  for (let i = 0; i < 1500; i++) {
    stage.add({ access: { label: 'scenery' } });
    if (i === 700) stage.add({ text: 'Saved', access: { role: 'status' } });
    if (i % 3 === 0)
      wanted.push(
        stage
          .add({ access: { label: 'card' } })
          .add(button(`${i}`))
          .get().access.label,
      );
  }
  const met = [];
  let state = settle();
  // A quick typist is 20 stops further on by the time that the worker answers.
  for (;;) {
    expect(state.items.length).toBeLessThanOrEqual(MOST_ITEMS);
    expect(state.items.some(({ text }) => text === 'Saved')).toBe(true);
    const stops = state.items.filter(({ attributes }) => attributes.tabindex === '0');
    const next = stops.slice(stops.findIndex(({ id }) => id === state.focused) + 1).slice(0, 20);
    if (next.length === 0) break;
    met.push(...next.map(labelOf));
    state = settle({ type: 'focus', id: next.at(-1).id });
  }
  expect(met).toEqual(wanted);
});

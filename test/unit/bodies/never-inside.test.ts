// Each world is checked with geometry of the test's own: the area that a box shares with a polygon.
import { expect, test } from 'vitest';
import { seeded } from '../support/random';
import { CELL, level, rowsOf, SLOPES } from './level';

const SIDE = 12;

function sharedArea(polygon, { left, top, right, bottom }) {
  let corners = polygon;
  for (const inside of [([x]) => x - left, ([x]) => right - x, ([, y]) => y - top, ([, y]) => bottom - y]) {
    corners = corners.flatMap((to, at, all) => {
      const from = all.at(at - 1);
      const [before, after] = [inside(from), inside(to)];
      const crossing =
        before < 0 !== after < 0
          ? [from.map((value, axis) => value + ((to[axis] - value) * before) / (before - after))]
          : [];
      return after >= 0 ? [...crossing, to] : crossing;
    });
  }
  return (
    Math.abs(
      corners.reduce((sum, [x, y], at) => sum + corners.at(at - 1)[0] * y - corners.at(at - 1)[1] * x, 0),
    ) / 2
  );
}

/** A walled room with clutter, cut in two by a wall that is a hundredth of a unit thick. */
function randomRoom(random) {
  const isEdge = (at) => at === 0 || at === SIDE - 1;
  const cellAt = (column, row) =>
    isEdge(column) || isEdge(row) ? '#' : random() < 0.2 ? random.pick('##-/\\ab') : ' ';
  const lines = Array.from({ length: SIDE }, (_, row) =>
    Array.from({ length: SIDE }, (_, column) => cellAt(column, row)).join(''),
  );
  const room = level(lines);
  const polygons = rowsOf(lines).flatMap((ids, row) =>
    ids.flatMap((id, column) => {
      const [left, right] = SLOPES[id] ?? [1, 1];
      const corners = [
        [0, 1 - left],
        [1, 1 - right],
        [1, 1],
        [0, 1],
      ].map(([x, y]) => [(column + x) * CELL, (row + y) * CELL]);
      return id < 0 || id === 1 ? [] : [corners];
    }),
  );
  const addSolid = (props) => {
    const sprite = room.scene.add({ ...props, solid: true });
    const { width, height } = props;
    polygons.push(
      [
        [0, 0],
        [width, 0],
        [width, height],
        [0, height],
      ].map((corner) => Object.values(sprite.toStage(...corner))),
    );
  };
  for (let count = 0; count < 4; count++) {
    const [x, y, width, height] = [192, 192, 40, 10].map((most) => random.between(0.5, most));
    addSolid({ x, y, width, height, rotation: random.pick([0, random.between(0, 7)]) });
  }
  const divide = random.between(70, 120);
  addSolid({ x: divide, width: 0.01, height: SIDE * CELL });
  return { ...room, polygons, divide };
}

const boxOf = ({ x, y, width, height }) => ({
  left: x - width / 2,
  top: y - height,
  right: x + width / 2,
  bottom: y,
});

function overlapOf(sprite, polygons) {
  const box = boxOf(sprite);
  const isNear = (polygon) =>
    polygon.some(([x]) => x > box.left) &&
    polygon.some(([x]) => x < box.right) &&
    polygon.some(([, y]) => y > box.top) &&
    polygon.some(([, y]) => y < box.bottom);
  return Math.max(0, ...polygons.filter(isNear).map((polygon) => sharedArea(polygon, box)));
}

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 24) }, (_, seed) => seed);

test.each(SEEDS)(
  'no body ends inside a solid or crosses a wall, at any speed or length of tick: seed %i',
  (seed) => {
    const random = seeded(seed);
    const { scene, add, polygons, divide, contacts } = randomRoom(random);
    const signed = (most) => random.between(-1, 1) * most ** random();
    const all = [];
    while (all.length < 8) {
      const [sprite, body] = add(random.between(20, 170), random.between(30, 170), {
        gravity: random.pick([0, 1000, 1000, -1000, 1e5]),
        bounce: random.pick([0, 0, 0.5, 1]),
        stepHeight: random.pick([0, 3]),
      });
      sprite.set({
        width: random.pick([16, random.between(0.1, 20)]),
        height: random.pick([16, random.between(0.1, 20)]),
      });
      if (overlapOf(sprite, polygons) > 0) sprite.destroy();
      else all.push({ sprite, body, isLeft: sprite.x < divide });
    }
    const faults = [];
    for (let tick = 0; tick < 150; tick++) {
      for (const { sprite, body } of all) {
        if (random() < 0.2) body.vx = signed(1e7);
        if (random() < 0.1) body.vy = signed(1e7);
        if (random() < 0.05) scene.move(sprite, signed(1e4), signed(1e4));
      }
      scene.step(random.pick([0, 0.01, 4, 16, 16, 16, 33, 250]));
      for (const [at, { sprite, isLeft }] of all.entries()) {
        const { x, y } = sprite;
        const isInRoom = x > CELL && y > CELL && x < (SIDE - 1) * CELL && y < (SIDE - 1) * CELL + 1e-5;
        if (!isInRoom || x < divide !== isLeft || overlapOf(sprite, polygons) > 1e-4)
          faults.push({ tick, at, x, y });
      }
    }
    expect(faults.slice(0, 1)).toEqual([]);
    expect(contacts.length).toBeGreaterThan(100);
    // Nor was any found inside, and put out again.
    expect(contacts.filter(({ depth }) => depth > 0).map(({ depth }) => depth)).toEqual([]);
  },
);

test.each(SEEDS)('bodies that are dropped anywhere get out, and come to a dead stop: seed %i', (seed) => {
  const random = seeded(seed);
  const { add, play, polygons } = randomRoom(random);
  const settings = () => ({
    gravity: 1000,
    friction: 600,
    vx: random.between(-300, 300),
    bounce: random.pick([0, 0.5]),
  });
  const all = Array.from({ length: 12 }, () =>
    add(random.between(30, 160), random.between(40, 160), settings()),
  );
  play(300);
  const inRoom = all.filter(([{ y }]) => y < SIDE * CELL);
  const stateOf = () => inRoom.map(([{ x, y }, { vx, vy }]) => [x, y, vx + 0, vy + 0]);
  const atRest = stateOf().map(([x, y]) => [x, y, 0, 0]);
  play(3, () => expect(stateOf()).toEqual(atRest));
  expect(inRoom.length).toBeGreaterThan(8);
  expect(inRoom.filter(([sprite]) => overlapOf(sprite, polygons) > 1e-4).length).toBe(0);
});

test.each(SEEDS)('solids that move and turn push no body into a wall: seed %i', (seed) => {
  const random = seeded(seed);
  const { scene, add } = level([
    '#'.repeat(SIDE),
    ...Array(SIDE - 2).fill(`#${' '.repeat(SIDE - 2)}#`),
    '#'.repeat(SIDE),
  ]);
  const paddles = [true, true, { oneWay: true }].map((solid) => {
    const sprite = scene.add({ x: 96, y: 96, width: 50, height: 6, anchorX: 0.5, anchorY: 0.5, solid });
    const [across, down, turn] = [0.2, 0.2, random.pick([0, 0.1])].map((most) => random.between(0, most));
    return { sprite, across, down, turn };
  });
  const all = Array.from({ length: 10 }, (_, at) => {
    const [sprite] = add(28 + 15 * at, 30, {
      gravity: random.pick([0, 1000]),
      vx: random.between(-200, 200),
      bounce: random.pick([0, 1]),
    });
    return sprite;
  });
  const faults = [];
  for (let tick = 0; tick < 300; tick++) {
    for (const { sprite, across, down, turn } of paddles)
      sprite.set({
        x: 96 + 70 * Math.sin(tick * across),
        y: 96 + 85 * Math.sin(tick * down),
        rotation: tick * turn,
      });
    scene.step(16);
    for (const box of all.map(boxOf))
      if (
        Math.min(box.left, box.top) < CELL - 1e-5 ||
        Math.max(box.right, box.bottom) > (SIDE - 1) * CELL + 1e-5
      )
        faults.push({ tick, ...box });
  }
  expect(faults.slice(0, 1)).toEqual([]);
});

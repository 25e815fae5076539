import { describe, expect, test } from 'vitest';
import { EntryKind, Item, ShapeWord, State } from '../../../src/worker/render/draw-list';
import '../../../src/worker/entries/lines';
import { seeded } from '../software/scenes';
import { openSession } from '../support/session';

globalThis.ImageData ??= class {
  constructor(width, height) {
    Object.assign(this, { width, height, data: new Uint8ClampedArray(4 * width * height) });
  }
};

/** A stage whose `drawBars` gives the middle, length, width and alpha of each shape, and `draw` only the middle. */
function open() {
  let bars = [];
  const { stage, session, errors } = openSession({
    draw(list) {
      const { floats, words, count } = list;
      bars = [];
      for (let at = 0; at < count * Item.Words; at += Item.Words) {
        if (!words[at + Item.Region] || (words[at + Item.State] & State.KindMask) !== EntryKind.Shape)
          continue;
        const [a, b, c, d, x, y] = floats.subarray(at);
        const sides = [ShapeWord.HalfWidth, ShapeWord.HalfHeight].map(
          (word) => 2 * floats[at + Item.Words + word],
        );
        bars.push([x + (a + c) / 2, y + (b + d) / 2, ...sides, words[at + Item.Color] >>> 24]);
      }
      list.markDrawn();
    },
  });
  const drawBars = () => {
    session.display.draw();
    return bars;
  };
  const draw = () => drawBars().map(([x, y]) => [x, y].map((place) => Math.round(place * 100) / 100));
  return { stage, session, errors, draw, drawBars };
}

function openLinked() {
  const opened = open();
  const group = opened.stage.add({});
  const from = opened.stage.add({ x: 20, y: 20 });
  const to = group.add({ x: 100, y: 60 });
  return { ...opened, group, from, to, link: opened.stage.add({ line: { points: [from, to] } }) };
}

describe('a link', () => {
  test('follows an ancestor of its sprite, and not its own position', () => {
    const { draw, group, link } = openLinked();
    expect(draw()).toEqual([[60, 40]]);
    group.set({ x: 40 });
    link.set({ x: 33, rotation: 1 });
    expect(draw()).toEqual([[80, 40]]);
  });

  test('follows every move of a sprite in a hidden group', () => {
    const { draw, group, to } = openLinked();
    group.visible = false;
    for (const x of [120, 140, 160]) {
      to.x = x;
      expect(draw()).toEqual([[(20 + x) / 2, 40]]);
    }
  });

  test('follows a sprite that is fixed to the screen while the camera pans', () => {
    const { draw, group, stage } = openLinked();
    group.parallax = 0;
    draw();
    for (const pan of [4, 8]) {
      stage.camera.x = 100 + pan;
      expect(draw()).toEqual([[60 - pan / 2, 40]]);
    }
  });

  test('leaves the stage asleep once nothing moves', () => {
    const { draw, to, session } = openLinked();
    draw();
    to.x = 90;
    draw();
    expect(session.display.needsDraw).toBe(false);
    expect(session.scene.busy).toBe(false);
  });

  test('is not drawn while its sprite is off the stage', () => {
    const { draw, to, stage } = openLinked();
    draw();
    to.remove();
    expect(draw()).toEqual([]);
    stage.add(to);
    expect(draw()).toEqual([[60, 40]]);
  });

  test('follows again after it has been off the stage itself', () => {
    const { draw, to, link, stage } = openLinked();
    draw();
    link.remove();
    to.x = 120;
    stage.add(link);
    expect(draw()).toEqual([[70, 40]]);
    to.x = 140;
    expect(draw()).toEqual([[80, 40]]);
  });

  test('is destroyed at once with an ancestor of its sprite, drawn or not', () => {
    const { group, link, from } = openLinked();
    group.destroy();
    expect([link.destroyed, from.destroyed]).toEqual([true, false]);
  });

  test('outlives a sprite that it no longer names', () => {
    const { draw, from, to, link } = openLinked();
    draw();
    link.set({ line: { points: [from, [40, 40]] } });
    to.destroy();
    expect(draw()).toEqual([[30, 30]]);
    link.set({ line: null });
    from.destroy();
    expect(draw()).toEqual([]);
    expect(link.destroyed).toBe(false);
  });

  test('to a sprite that is already destroyed goes at the next draw', () => {
    const { draw, from, to, stage, errors } = openLinked();
    to.destroy();
    const late = stage.add({ line: { points: [from, to] } });
    expect(draw()).toEqual([]);
    expect([late.destroyed, errors]).toEqual([true, []]);
  });
});

test('after any changes, each link of a network is drawn from sprite to sprite as its props say', () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    const any = (list) => list[Math.floor(random() * list.length)];
    const { stage, drawBars, errors } = open();
    const groups = [stage.add({}), stage.add({}), stage.add({})];
    const place = () => ({ x: 70 + random() * 60, y: 70 + random() * 60 });
    const nodes = Array.from({ length: 6 }, () => any(groups).add(place()));
    const lineOf = () => {
      const from = any(nodes);
      return { points: [from, any(nodes.filter((node) => node !== from))], fixedWidth: random() < 0.3 };
    };
    // Kept here, since asking a link for its own would bring it up to date.
    const lines = new Map();
    const relink = (link) => link.set({ line: lines.set(link, lineOf()).get(link) });
    const links = Array.from({ length: 12 }, () => groups[0].add({}));
    links.forEach(relink);
    const changes = [
      () => any(nodes).set(place()),
      () => any(nodes).set(place()),
      () => any(groups).set({ x: random() * 10, alpha: any([1, 0.5]) }),
      () => any(groups).add(any(links)),
      () => any(links).remove(),
      () => any(links).set({ x: any([0, 5]) }),
      () => any(links).set({ alpha: any([1, 0.25]), visible: random() < 0.8 }),
      () => any(links).set({ strokeWidth: 1 + random() * 4 }),
      () => relink(any(links)),
      () => stage.camera.set({ zoom: any([0.05, 0.5, 1, 2]) }),
      () => stage.pick(100, 100),
    ];
    for (let frame = 0; frame < 60; frame++) {
      for (let count = random() * 3; count > 1; count--) any(changes)();
      const { zoom } = stage.camera;
      const shown = groups
        .flatMap((group) => group.children)
        .filter((each) => links.includes(each) && each.visible);
      const wanted = shown.flatMap((link) => {
        const { points, fixedWidth } = lines.get(link);
        const [[x0, y0], [x1, y1]] = points.map(({ x, y, parent }) =>
          [x + parent.x, y].map((each) => 100 + (each - 100) * zoom),
        );
        const width = link.strokeWidth * (fixedWidth ? 1 : zoom);
        const alpha = Math.round(255 * link.alpha * link.parent.alpha);
        return [(x0 + x1) / 2, (y0 + y1) / 2, Math.hypot(x1 - x0, y1 - y0), width, alpha];
      });
      const seen = drawBars().flat();
      expect(seen.length, `seed ${seed}, frame ${frame}`).toBe(wanted.length);
      seen.forEach((value, i) => {
        expect(Math.abs(value - wanted[i]), `seed ${seed}, frame ${frame}, number ${i}`).toBeLessThan(
          i % 5 === 4 ? 1.5 : 0.01,
        );
      });
    }
    expect(errors).toEqual([]);
  }
});

describe('the pointer', () => {
  test('hits within four units of the stroke at any zoom, past the bounds of its points', () => {
    const { stage, draw } = open();
    const line = stage.add({}).add({ line: { points: [-900, 100, 900, 100] }, strokeWidth: 2 });
    for (const zoom of [1, 10, 0.05]) {
      stage.camera.zoom = zoom;
      draw();
      expect(stage.pick(100, 100 + zoom + 3.9)?.target, `${zoom}`).toBe(line);
      expect(stage.pick(100, 100 + zoom + 4.1), `${zoom}`).toBe(null);
    }
  });

  test('misses what is not yet drawn and the inside of a loop, unless it is filled', () => {
    const { stage } = open();
    const line = stage.add({
      line: { points: [20, 20, 120, 20, 120, 120, 20, 120], closed: true },
      drawn: 0.5,
    });
    const hits = () =>
      [
        [70, 20],
        [70, 120],
        [70, 70],
      ].map(([x, y]) => stage.pick(x, y) !== null);
    expect(hits()).toEqual([true, false, false]);
    line.set({ drawn: 1 });
    expect(hits()).toEqual([true, true, false]);
    line.set({ fill: 'red', stroke: 'black' });
    expect(hits()).toEqual([true, true, true]);
  });
});

test('a line is as large as its points and stroke, and a size and an anchor move its points', () => {
  const { stage, draw } = open();
  const line = stage.add({
    line: {
      points: [
        [10, 30],
        [50, 50],
      ],
    },
    strokeWidth: 4,
  });
  expect([line.width, line.height]).toEqual([44, 24]);
  line.set({ x: 100, y: 100, width: 84, anchorX: 0, anchorY: 1 });
  expect(draw()).toEqual([[142, 88]]);
});

test('a line with under two points, or no length, draws nothing and raises nothing', () => {
  const { stage, draw, errors } = open();
  for (const points of [[], [5, 5]]) {
    for (const options of [{}, { smooth: true }, { closed: true, arrow: 'both', dash: [1] }])
      stage.add({ line: { points, ...options } });
  }
  stage.add({ line: { points: [5, 5, 5, 5], arrow: true } });
  expect([draw(), errors, stage.pick(5, 5)]).toEqual([[], [], null]);
});

test.each([
  [{}, /line.points must be an array or a typed array, not undefined/],
  [
    {
      points: [
        [0, 0],
        [NaN, 1],
      ],
    },
    /The x of point 1 .* not NaN/,
  ],
  [{ points: new Float64Array([0, 1 / 0]) }, /The y of point 0 .* not Infinity/],
  [{ points: [1, 2, 3] }, /has 3 numbers/],
  [{ points: [{ x: 1, y: 2 }] }, /Point 0 of a line must be \[x, y\] or a sprite/],
  [{ points: new Float32Array(200_002) }, /100001, past the limit of 100000/],
  [{ points: [], dash: [4, -1] }, /line.dash\[1\]/],
  [{ points: [], cap: 'flat' }, /line.cap must be "butt" or "round" or "square"/],
  [{ points: [], smooth: 1 }, /line.smooth must be a boolean/],
  [{ points: [], inset: [1] }, /line.inset/],
])('a bad line is refused by name, and the sprite keeps its own: %#', (line, message) => {
  const { stage, draw } = open();
  const sprite = stage.add({ line: { points: [0, 0, 20, 20] } });
  expect(() => sprite.set({ line, x: 50 })).toThrow(message);
  expect(draw()).toEqual([[10, 10]]);
});

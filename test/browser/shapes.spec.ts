import { expect, RENDERERS, test } from './support/fixtures';

const SIDE = 120;
const SAMPLES = 16;
const CENTRED = { x: 60.3, y: 59.6, anchorX: 0.5, anchorY: 0.5 };
const COLORS = { red: [255, 0, 0, 1], blue: [0, 0, 255, 1], '#0000ff80': [0, 0, 255, 128 / 255] };

/** The premultiplied colour of a shape at a point of the stage, from its geometry alone. */
function colorAt(props, stageX, stageY) {
  const { x, y, width, height, rotation = 0, scaleX = 1, scaleY = 1, strokeWidth = 0, alpha = 1 } = props;
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  const u = Math.abs((cos * (stageX - x) + sin * (stageY - y)) / scaleX);
  const v = Math.abs((cos * (stageY - y) - sin * (stageX - x)) / scaleY);
  const isInside = (inset) => {
    const [right, bottom] = [width / 2 - inset, height / 2 - inset];
    const radius = Math.max(0, Math.min(props.cornerRadius ?? 0, width / 2, height / 2) - inset);
    if (u > right || v > bottom) return false;
    if (props.shape === 'ellipse') return Math.hypot(u / right, v / bottom) <= 1;
    return Math.hypot(Math.max(0, u - right + radius), Math.max(0, v - bottom + radius)) <= radius;
  };
  let color = [0, 0, 0, 0];
  const layers = [
    isInside(strokeWidth / 2) && props.fill,
    isInside(0) && !isInside(strokeWidth) && props.stroke,
  ];
  for (const [red, green, blue, opacity] of layers.filter(Boolean).map((name) => COLORS[name]))
    color = [red, green, blue, 255].map((level, channel) => level * opacity + color[channel] * (1 - opacity));
  return color.map((level) => level * alpha);
}

/** The mean over a pixel, and whether an edge passes within a pixel's width of its centre. */
function pixelOf(props, x, y) {
  const around = [-1, 0, 1].flatMap((dx) =>
    [-1, 0, 1].map((dy) => `${colorAt(props, x + 0.5 + dx, y + 0.5 + dy)}`),
  );
  const isEdge = new Set(around).size > 1 || props.height < 2;
  if (!isEdge) return { color: colorAt(props, x + 0.5, y + 0.5), isEdge };
  const color = [0, 0, 0, 0];
  for (let i = 0; i < SAMPLES ** 2; i++) {
    const sample = colorAt(
      props,
      x + ((i % SAMPLES) + 0.5) / SAMPLES,
      y + (Math.floor(i / SAMPLES) + 0.5) / SAMPLES,
    );
    for (const channel of color.keys()) color[channel] += sample[channel] / SAMPLES ** 2;
  }
  return { color, isEdge };
}

const bordered = { width: 90, height: 60, fill: 'red', stroke: 'blue', strokeWidth: 8 };
const CASES = {
  'a turned rectangle': { width: 80, height: 50, fill: 'red', rotation: 0.4 },
  'a rounded box with a border': { ...bordered, cornerRadius: 20 },
  'a border wider than its radius, turned': { ...bordered, cornerRadius: 5, rotation: 2 },
  'a half-transparent box, whose fill does not show through its border': { ...bordered, alpha: 0.5 },
  'a translucent border, which lies half over the fill': {
    ...bordered,
    cornerRadius: 20,
    stroke: '#0000ff80',
  },
  'a turned ellipse': { shape: 'ellipse', width: 100, height: 40, fill: 'red', rotation: 0.7 },
  'a hollow circle': { shape: 'ellipse', width: 90, height: 90, stroke: 'blue', strokeWidth: 5 },
  'a mirrored, stretched pill': { ...bordered, width: 40, cornerRadius: 99, scaleX: -2.5, scaleY: 0.8 },
  'the corner of a box that is far larger than the stage': {
    ...bordered,
    cornerRadius: 10,
    strokeWidth: 0.2,
    scaleX: 200,
    scaleY: 200,
    x: 60 + (45 - 2.95) * 200,
    y: 60 + (30 - 2.95) * 200,
  },
};

const draw = (page, renderer, props, inCache = false) =>
  page.evaluate(
    async ([renderer, props, inCache, side]) => {
      const stage = await makeStage({ renderer, width: side, height: side });
      (inCache ? stage.add({ cache: true }) : stage).add(props);
      return [...(await stage.snapshot()).data];
    },
    [renderer, props, inCache, SIDE],
  );

function compare(data, props) {
  const worst = { inside: 0, edge: 0, meanEdge: 0 };
  let edges = 0;
  for (let at = 0; at < SIDE * SIDE; at++) {
    const { color, isEdge } = pixelOf(props, at % SIDE, Math.floor(at / SIDE));
    const seen = data
      .slice(4 * at, 4 * at + 4)
      .map((level, c, all) => (c < 3 ? (level * all[3]) / 255 : level));
    const error = Math.max(...seen.map((level, channel) => Math.abs(level - color[channel])));
    worst[isEdge ? 'edge' : 'inside'] = Math.max(worst[isEdge ? 'edge' : 'inside'], error);
    if (isEdge) worst.meanEdge += (error - worst.meanEdge) / ++edges;
  }
  expect(edges).toBeGreaterThan(100);
  return worst;
}

for (const renderer of RENDERERS) {
  // In levels. Hard edges would be out by 127 at worst, and 20 or more on average. A canvas smooths curves coarsely.
  const [worstEdge, meanOfEdges] = renderer === 'canvas2d' ? [110, 15] : [70, 8];

  test(`${renderer} covers each pixel of a shape by the area that lies in it`, async ({ page }) => {
    for (const [name, shape] of Object.entries(CASES)) {
      const props = { ...CENTRED, ...shape };
      const { inside, edge, meanEdge } = compare(await draw(page, renderer, props), props);
      expect.soft(inside, name).toBeLessThanOrEqual(2);
      expect.soft(edge, name).toBeLessThan(worstEdge);
      expect.soft(meanEdge, name).toBeLessThan(meanOfEdges);
    }
  });

  test(`${renderer} draws a shape inside a cached group`, async ({ page }) => {
    const props = { ...CENTRED, ...CASES['a rounded box with a border'] };
    const { inside, meanEdge } = compare(await draw(page, renderer, props, true), props);
    expect(inside).toBeLessThanOrEqual(2);
    expect(meanEdge).toBeLessThan(meanOfEdges);
  });

  test(`${renderer} shows a rectangle half a pixel high in every column`, async ({ page }) => {
    for (const rotation of [0, 0.1, 0.6]) {
      const data = await draw(page, renderer, {
        ...CENTRED,
        y: 60,
        width: 110,
        height: 0.5,
        fill: 'red',
        rotation,
      });
      for (let x = 20; x < 100; x++) {
        let ink = 0;
        for (let y = 0; y < SIDE; y++) ink += data[4 * (y * SIDE + x) + 3] / 255;
        expect(Math.abs(ink - 0.5 / Math.cos(rotation)), `column ${x} at ${rotation}`).toBeLessThan(0.2);
      }
    }
  });
}

// A text whose numbers change is set from pieces, which must look and measure like the whole.
import { expect, RENDERERS, test } from './support/fixtures';

const CASES = [
  ['0', '1234567890', {}],
  ['Score: 7', 'Score: 1,117.41', { font: 'italic 19px serif', stroke: 'orange', strokeWidth: 2 }],
  [
    'office 1 fjord',
    'office -174 fjord',
    { font: '17px "DejaVu Serif"', textAlign: 'center', wrapWidth: 180 },
  ],
  ['A 1 km\nB 2%', 'A 471 km\nB 11%', { textAlign: 'right', lineHeight: 1.37 }],
  ['1 😀 語', '77 😀 語', {}],
  ['कक्षा 1', 'कक्षा 245', {}],
  ['النتيجة 1', 'النتيجة 245', {}],
  ['1\ufe0f\u20e3', '7\ufe0f\u20e3', {}],
  ['1', '88', { stroke: 'orange', strokeWidth: 3, alpha: 0.5 }],
];

for (const renderer of RENDERERS) {
  test(`${renderer} draws and measures changed numbers as a canvas does the whole text`, async ({ page }) => {
    const results = await page.evaluate(
      async ([renderer, cases]) => {
        const ratio = 1.5;
        const stage = await makeStage({
          renderer,
          width: 200,
          height: 60,
          pixelRatio: ratio,
          background: 'white',
        });
        const results = [];
        for (const [before, text, props] of cases) {
          const { font = '16px sans-serif', lineHeight = 1.2, textAlign, wrapWidth, alpha = 1 } = props;
          const sprite = stage.add({ x: 10, y: 6, fill: 'navy', text: before, ...props });
          await stage.flush();
          const [{ width }, { data }] = await Promise.all([sprite.set({ text }).get(), stage.snapshot()]);
          sprite.destroy();

          const context = new OffscreenCanvas(300, 90).getContext('2d', { willReadFrequently: true });
          Object.assign(context, {
            font,
            fillStyle: 'navy',
            strokeStyle: 'orange',
            lineJoin: 'round',
            textAlign: 'left',
          });
          context.direction = /^\p{Script=Arabic}/u.test(text) ? 'rtl' : 'ltr';
          context.lineWidth = 2 * props.strokeWidth;
          context.setTransform(ratio, 0, 0, ratio, 10 * ratio, 6 * ratio);
          const lines = text.split('\n').map((line) => [line, context.measureText(line)]);
          const full = wrapWidth ?? Math.max(...lines.map(([, metrics]) => metrics.width));
          const pitch = Number(/(\d+)px/.exec(font)[1]) * lineHeight;
          for (const verb of props.stroke ? ['strokeText', 'fillText'] : ['fillText']) {
            for (const [row, [line, metrics]] of lines.entries()) {
              const x = (full - metrics.width) * ({ center: 0.5, right: 1 }[textAlign] ?? 0);
              const y =
                (row + 0.5) * pitch + (metrics.fontBoundingBoxAscent - metrics.fontBoundingBoxDescent) / 2;
              context[verb](line, x, y);
            }
          }
          const ink = context.getImageData(0, 0, 300, 90).data;
          let worst = 0;
          for (let at = 0; at < ink.length; at++) {
            const expected = at % 4 === 3 ? 255 : 255 + ((ink[at] - 255) * ink[at | 3] * alpha) / 255;
            worst = Math.max(worst, Math.abs(data[at] - expected));
          }
          results.push({ text, worst, widthError: Math.abs(width - full) });
        }
        return results;
      },
      [renderer, CASES],
    );
    expect(results.filter(({ worst, widthError }) => worst > 3 || widthError > 1e-3)).toEqual([]);
  });
}

test('counting paints each digit a few times, and then no more', async ({ page }) => {
  const paints = await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      let paints = 0;
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { fillText } = prototype;
      prototype.fillText = function (...args) {
        paints++;
        fillText.apply(this, args);
      };
      class Counter extends Sprite {
        count = 1000;
        action() {
          this.text = `Score ${1000 + (this.count++ % 100)}`;
        }
        paints() {
          return paints;
        }
      }
      serve({ Counter });
    });
    const stage = await makeStage({ worker });
    const counter = stage.spawn('Counter');
    const after = async (steps) => {
      for (let i = 0; i < steps; i++) await stage.step(16);
      return counter.call('paints');
    };
    return [await after(101), await after(100)];
  });
  expect(paints[0]).toBeLessThan(30);
  expect(paints[1]).toBe(paints[0]);
});

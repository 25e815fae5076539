import { seeded } from '../unit/support/random';
import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { CLEAR, colorAt, pictures, premultiply } from './support/pictures';

const FONT = '20px "DejaVu Sans"';
const WIDE = { width: 300, height: 150 };

/** The largest difference between two pictures in any premultiplied channel. */
function worstDifference(a, b) {
  let worst = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    const [ours, theirs] = [a, b].map(({ data }) => premultiply(data.slice(at, at + 4)));
    worst = Math.max(worst, ...ours.map((level, channel) => Math.abs(level - theirs[channel])));
  }
  return worst;
}

/** What `paint(context, data)` leaves on a canvas of the page. */
const canvasPicture = (page, paint, data) =>
  page.evaluate(
    ([source, data, { width, height }, font]) => {
      const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      context.font = font;
      const { fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText('0');
      new Function(`return ${source}`)()(
        context,
        12 + (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2,
        data,
      );
      return { data: context.getImageData(0, 0, width, height).data };
    },
    [String(paint), data, WIDE, FONT],
  );

const show = async (page, options, props) =>
  (
    await pictures(page, { ...WIDE, ...options }, ({ stage, data }) => void stage.add(data), {
      font: FONT,
      ...props,
    })
  )[0];

/**
 * Lays out each case as a sprite and as HTML, where null stands for an image 8 wide. Gives for both the height, and the
 * corner of each image, which the sprite's shows by its colour.
 */
const againstCss = (page, cases) =>
  page.evaluate(
    async ([cases, font]) => {
      const stage = await makeStage({ width: 300, height: 300, pixelRatio: 1 });
      const images = [];
      for (let i = 0; i < 12; i++) images.push(await stage.loadImage(imageData(8, 8, [255, 0, 20 * i, 255])));
      const results = [];
      for (const { spans, textDirection = 'ltr', textAlign = 'start', letterSpacing = 0 } of cases) {
        const block = document.body.appendChild(document.createElement('div'));
        Object.assign(block.style, { font, lineHeight: 1.5, width: '260px', whiteSpace: 'pre-wrap' });
        Object.assign(block.style, {
          direction: textDirection,
          textAlign,
          letterSpacing: `${letterSpacing}px`,
        });
        const marks = [];
        const ours = spans.map((span) => {
          const element = block.appendChild(document.createElement('span'));
          element.textContent = span?.text ?? span;
          if (span?.font) Object.assign(element.style, { font: span.font, lineHeight: 1.5 });
          if (span !== null) return span;
          element.style.cssText = `display:inline-block;width:8px;height:8px;margin-right:${letterSpacing}px`;
          return { image: images[marks.push(element) - 1] };
        });
        const props = { font, lineHeight: 1.5, wrapWidth: 260, textDirection, textAlign, letterSpacing };
        const sprite = stage.add({ ...props, spans: ours, fill: 'transparent' });
        const { data } = await stage.snapshot();
        const outer = block.getBoundingClientRect();
        const places = marks.map((mark, i) => {
          const { left, top } = mark.getBoundingClientRect();
          let at = 0;
          while (at < data.length && !(data[at] === 255 && data[at + 2] === 20 * i && data[at + 3] === 255))
            at += 4;
          return [((at / 4) % 300) - (left - outer.left), Math.floor(at / 1200) - (top - outer.top)];
        });
        results.push({ places, height: (await sprite.get()).height - outer.height });
        sprite.destroy();
        block.remove();
      }
      return results;
    },
    [cases, FONT],
  );

async function expectAsCss(page, cases) {
  for (const [at, { places, height }] of (await againstCss(page, cases)).entries()) {
    const name = JSON.stringify(cases[at]);
    expect(Math.abs(height), name).toBeLessThanOrEqual(1.5);
    for (const [across, down] of places) {
      expect(Math.abs(across), name).toBeLessThanOrEqual(1);
      // CSS stands an image on the baseline, so this only tells the line.
      expect(Math.abs(down), name).toBeLessThanOrEqual(6);
    }
  }
}

test('spans and images wrap and align as the same HTML does', async ({ page }) => {
  const spans = [
    ...[
      'You found ',
      { text: 'twelve', font: 'bold 34px serif' },
      null,
      ' in the un',
      { text: 'break', fill: '#0000' },
    ],
    ...['able ', null, ' <b>chest</b> &amp; ', null, '\n', { text: 'a\n\nb', font: '30px serif' }, null],
  ];
  await expectAsCss(page, [
    ...['start', 'center', 'end'].map((textAlign) => ({ spans, textAlign })),
    { spans, letterSpacing: 3 },
    { spans: ['A', { text: 'V', fill: '#0000' }, 'A', { text: 'V', fill: '#0001' }, 'A', null] },
  ]);
});

test('spans and images in both directions take the order that the same HTML has', async ({ page }) => {
  const words = [
    'one',
    'שלום',
    'עם',
    'سلام',
    '12',
    '٣٤',
    '5%',
    '(',
    ')',
    '-',
    ',',
    '!',
    '\u2067',
    '\u2068',
    '\u2069',
  ];
  const random = seeded(1);
  const cases = Array.from({ length: 80 }, () => ({
    textDirection: random.pick(['ltr', 'rtl']),
    spans: Array.from({ length: 3 }, () => [random.pick(words), random.pick(words), null]).flat(),
  }));
  const long = ['מצאת ', null, ' בתיבה old ', null, ' chest ועוד מפתח ', null, ' חלוד מאוד 120 ', null];
  await expectAsCss(page, [...cases, { spans: long, textDirection: 'rtl' }, { spans: long }]);
});

test('an Arabic word stays joined where its colour changes', async ({ page }) => {
  const whole = await show(page, {}, { text: 'العالم' });
  const parts = await show(page, {}, { spans: ['ال', { text: 'عا', fill: 'black' }, 'لم'] });
  const apart = await show(page, {}, { text: 'ال\u200cعا\u200cلم' });
  expect(worstDifference(apart, whole)).toBeGreaterThan(200);
  expect(worstDifference(parts, whole)).toBeLessThan(100);
});

for (const renderer of RENDERERS) {
  test(`${renderer} paints spans with spaced letters as a canvas does`, async ({ page }) => {
    const spans = ['<i>', { text: 'Hello', fill: 'red' }];
    const ours = await show(page, { renderer }, { spans, letterSpacing: 4, stroke: 'blue', strokeWidth: 2 });
    const expected = await canvasPicture(page, (context, y) => {
      Object.assign(context, { letterSpacing: '4px', lineWidth: 4, lineJoin: 'round', strokeStyle: 'blue' });
      const x = context.measureText('<i>').width;
      context.strokeText('<i>', 0, y);
      context.strokeText('Hello', x, y);
      context.fillText('<i>', 0, y);
      context.fillStyle = 'red';
      context.fillText('Hello', x, y);
    });
    expect(worstDifference(ours, expected)).toBeLessThanOrEqual(3);
  });

  for (const prop of ['text', 'spans']) {
    test(`${renderer} lays gradients over the rectangle of ${prop}, as its numbers change too`, async ({
      page,
    }) => {
      const [picture] = await pictures(
        page,
        { ...WIDE, renderer },
        async ({ stage, data }) => {
          const content = (text) => ({ [data]: data === 'text' ? text : [text] });
          const sprite = stage.add({
            ...{
              x: 20,
              y: 20,
              font: '80px "DejaVu Sans Mono"',
              wrapWidth: 200,
              lineHeight: 1.25,
              strokeWidth: 10,
            },
            ...{ fill: 'linear-gradient(to right, #f00, #00f)', stroke: 'linear-gradient(#000, #0f0)' },
            ...content('██ 1'),
          });
          await stage.flush();
          sprite.set(content('██ 2'));
        },
        prop,
      );
      for (const x of [10, 30, 80]) {
        const share = (255 * (x + 0.5)) / 200;
        expectColor(colorAt(picture, 20 + x, 70), [255 - share, 0, share, 255], 3);
      }
      for (const y of [20, 70]) expectColor(colorAt(picture, 14, 20 + y), [0, 2.55 * (y + 0.5), 0, 255], 3);
    });
  }
}

test('a gradient in one span is fetched for it, and lies over the whole sprite', async ({ page }) => {
  const spans = ['██', { text: '██', fill: 'linear-gradient(to right, #f00, #00f)' }];
  const picture = await show(page, {}, { spans, font: '80px "DejaVu Sans Mono"', wrapWidth: 255 });
  expectColor(colorAt(picture, 20, 50), [0, 0, 0, 255]);
  expectColor(colorAt(picture, 120, 50), [135, 0, 120, 255], 3);
});

test('letters are spaced alike where a context cannot do it', async ({ page }) => {
  const setUp = ({ serve }) => {
    delete OffscreenCanvasRenderingContext2D.prototype.letterSpacing;
    serve({});
  };
  for (const text of ['AVATAR e\u0301 😀 To', 'שלום (עולם)']) {
    const props = { text, letterSpacing: 5 };
    const [native, byHand] = [await show(page, {}, props), await show(page, { setUp }, props)];
    expect(worstDifference(byHand, native), text).toBeLessThan(70);
    expect(worstDifference(byHand, await show(page, {}, { text }))).toBeGreaterThan(200);
  }
});

test('spacing does not leak into plain text, and can be tweened', async ({ page }) => {
  const [before, spaced, after] = await page.evaluate(async () => {
    const stage = await makeStage();
    const widthOf = async (sprite) => (await sprite.get()).width;
    const sprite = stage.add({ text: 'Hello' });
    const before = await widthOf(sprite);
    sprite.run(st.tween({ letterSpacing: 8 }, 100));
    await stage.step(50);
    return [before, await widthOf(sprite), await widthOf(stage.add({ text: 'Hello' }))];
  });
  expect(spaced).toBeCloseTo(before + 5 * 4, 1);
  expect(after).toBe(before);
});

test('maxLines ends a text with an ellipsis, taking back what it must', async ({ page }) => {
  // Ten characters fit on a line.
  const common = { font: '20px "DejaVu Sans Mono"', wrapWidth: 125 };
  for (const [props, expected] of [
    [{ text: 'one two three four five', maxLines: 1 }, 'one two…'],
    [{ text: 'one two three four five', maxLines: 2 }, 'one two\nthree fou…'],
    [{ text: 'one two three four five', maxLines: 3 }, 'one two\nthree four\nfive'],
    [{ spans: ['one\n', { text: 'two \nthree' }], maxLines: 2.9 }, 'one\ntwo…'],
    [{ text: 'one\n', maxLines: 1 }, 'one'],
    [{ text: 'abcdefghij\u0301klm', maxLines: 1 }, 'abcdefghi…'],
    [{ text: 'שלום\nעולם', maxLines: 1 }, 'שלום…'],
  ]) {
    const [ours, plain] = [
      await show(page, {}, { ...common, ...props }),
      await show(page, {}, { ...common, text: expected }),
    ];
    expect(worstDifference(ours, plain), expected).toBeLessThanOrEqual(3);
  }
});

test('an image is sized, centred on its line and makes room for itself', async ({ page }) => {
  const [small, tall] = await pictures(page, {}, async ({ stage, solid, shoot }) => {
    const image = await solid([255, 0, 0, 255], 20, 10);
    const sprite = stage.add({
      spans: [{ image, height: 20 }],
      font: '20px serif',
      lineHeight: 2,
      fill: 'blue',
    });
    await shoot();
    sprite.set({ spans: [{ image, width: 10, height: 60 }, '\n', { image }] });
  });
  const isRed = (picture, x, y) => colorAt(picture, x, y).join() === '255,0,0,255';
  expect([9, 10, 29, 30].map((y) => isRed(small, 39, y))).toEqual([false, true, true, false]);
  expect(colorAt(small, 40, 20)).toEqual(CLEAR);
  expect([0, 59, 60, 74, 75, 84, 85].map((y) => +isRed(tall, 5, y))).toEqual([1, 1, 0, 0, 1, 1, 0]);
});

test('a bad span is named, and the sprite keeps what it had', async ({ page }) => {
  const { errors, spans, x } = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push(`${code} ${message}`));
    const image = await stage.loadImage(imageData(1, 1, [0, 0, 0, 255]));
    const sprite = stage.add({ spans: ['kept', { text: '!', fill: 'red' }] });
    const bad = [5, { text: 5 }, { text: '', fill: 'rde' }, { text: '', font: 'Arial' }, { image: 'a.png' }];
    bad.push({ image, height: NaN }, { text: '', fill: 'linear-gradient(rde)' }, 'a'.repeat(100_000));
    for (const span of bad) sprite.set({ spans: ['a', span] });
    sprite.set({ spans: Array(10_001).fill('') });
    return { ...(await sprite.get()), ...(await stage.flush()), errors };
  });
  expect(errors).toEqual(
    [
      'invalid-value spans[1] must be a string',
      'spans[1].text must be a string',
      'spans[1].fill must be a CSS colour',
      'spans[1].font must be a CSS font',
      'spans[1].image must be a frame',
      'spans[1].height must be a finite number',
      'rde',
      'limit-exceeded The length of a text is 100001',
      'limit-exceeded The number of spans is 10001',
    ].map((part) => expect.stringContaining(part)),
  );
  expect([spans, x]).toEqual([['kept', { text: '!', fill: 'red' }], 0]);
});

test('a no-break space ties an image to its word, and an isolated name does not turn the line', async ({
  page,
}) => {
  const [picture] = await pictures(page, WIDE, ({ stage, red }) => {
    // The image alone is past the end of the first line.
    const spans = ['\u2068ש\u2069 aaaa 5\u00a0', { image: red }];
    stage.add({ spans, font: '20px "DejaVu Sans Mono"', wrapWidth: 113, fill: 'transparent' });
  });
  expect([colorAt(picture, 5, 36), colorAt(picture, 29, 36)]).toEqual([CLEAR, [255, 0, 0, 255]]);
});

test('digits that change take their colours from where they stand in a gradient', async ({ page }) => {
  const props = { font: FONT, wrapWidth: 100, fill: 'linear-gradient(to right, red, blue)' };
  const script = async ({ stage, data }) => {
    const sprite = stage.add({ ...data, text: '1000000' });
    await stage.flush();
    sprite.set({ text: '8888888' });
  };
  const [changed] = await pictures(page, WIDE, script, props);
  expect(worstDifference(changed, await show(page, {}, { ...props, text: '8888888' }))).toBe(0);
});

import { expect, test } from 'vitest';
import { SpriteThreadError } from '../../../src/shared/errors.js';
import { declaredSize } from '../../../src/worker/features/images/formats/image-header.js';
import { sniff } from '../../../src/worker/features/images/formats/sniff.js';
import { prepareSvg } from '../../../src/worker/features/images/formats/svg.js';
import { errorOf, mutate, read, SAMPLES, seeded } from './samples.js';

test.each(Object.keys(SAMPLES))(
  'a mutated %s sheet gives a sound result or a SpriteThreadError',
  (format) => {
    const random = seeded(format.length);
    let results = 0;
    for (let round = 0; round < 3000; round++) {
      const file = mutate(SAMPLES[format], random);
      let sheet = null;
      const error = errorOf(() => {
        sheet = read(file);
      });
      if (error) {
        if (!(error instanceof SpriteThreadError)) expect.fail(`${error.stack}\n${file}`);
        continue;
      }
      results++;
      const sound =
        sheet.cells.every(
          ({ name, ...numbers }) =>
            typeof name === 'string' &&
            Object.values(numbers)
              .flat()
              .every((value) => Number.isFinite(value ?? 0)),
        ) && [...sheet.animations.values()].every(({ frames }) => frames.every((at) => sheet.cells[at]));
      if (!sound) expect.fail(`Unsound result for\n${file}`);
    }
    // Otherwise the mutations would be testing the first check alone.
    expect(results).toBeGreaterThan(150);
  },
);

test('a mutated SVG or image header never throws', () => {
  const random = seeded(7);
  const svg = '<?xml version="1.0"?><!-- a --><svg viewBox="0 0 24 24" width="50%"><path d="M0 0"/></svg>';
  const headers = [
    '89504e470d0a1a0a0000000d494844520000012c000000c8',
    '4749463839612c01c800',
    '524946460000000057454250565038580a000000020000002b0100c70000',
    'ffd8ffe000040000ffc000110800c8012c03',
  ].map((hex) => Buffer.from(hex, 'hex'));
  for (const header of headers) expect(declaredSize(header, sniff(header))).toEqual([300, 200]);
  for (let round = 0; round < 3000; round++) {
    expect(typeof prepareSvg(String(mutate(svg, random)))).toBe('string');
    const header = mutate(headers[round % 4], random);
    expect(declaredSize(header, sniff(header))).toHaveLength(2);
  }
});

// At this size a parser that scans again for each character would run for many minutes, and time out.
const MANY = 500_000;
const inName = (name) => `{"frames": {"${name}": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}`;
const RUNS = [
  '<',
  '<a',
  '<a ',
  '<!--',
  '<![CDATA[',
  '"',
  "'",
  '\\',
  '\\"',
  '/*',
  '/',
  ',',
  ' ',
  '\n',
  'a',
  '1',
  '.a',
  '1.',
  '_',
  '&#1',
  'a:',
  '[',
  'a=',
  ' a="1"',
];

test.each([
  ['XML', (run) => `<TextureAtlas>${run}`],
  ['an XML tag', (run) => `<TextureAtlas><a${run}!>`],
  ['an XML value', (run) => `<TextureAtlas><SubTexture name="${run}!" width="1" height="1"/></TextureAtlas>`],
  ['JSON', (run) => `{"frames": ,${run}!`],
  ['a JSON name', (run) => inName(`${run}!`)],
  ['a numbered JSON name', (run) => inName(`${run}!1`)],
  ['a plist', (run) => `<plist><dict><key>${run}!</key><string>${run}!</string>`],
  [
    'a plist rectangle',
    (run) =>
      `<dict><key>frames</key><dict><key>a</key><dict><key>frame</key><string>${run}!</string></dict></dict></dict>`,
  ],
  ['other text', (run) => `${run}!`],
  ['libGDX', (run) => `a.png\n${run}!\nbounds:0,0,1,1`],
])('long runs in %s are read in one pass', (_, wrap) => {
  for (const run of RUNS) {
    const error = errorOf(() => read(wrap(run.repeat(MANY / run.length))));
    if (error) expect(error).toBeInstanceOf(SpriteThreadError);
  }
});

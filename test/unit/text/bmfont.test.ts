import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import {
  bitmapFontsOf,
  changeFaces,
  familiesOf,
} from '../../../src/worker/features/rich-text/bmfont/families';
import { parseBitmapFont } from '../../../src/worker/features/rich-text/bmfont/parse';
import { decodePng } from '../../../src/worker/features/rich-text/bmfont/png';
import { traceEdges } from '../../../src/worker/features/rich-text/bmfont/trace';
import { corpusRoot, hasCorpus } from '../../browser/support/server.mjs';
import { BLOCKS, WRITERS } from '../../fixtures/bmfont';
import { seeded } from '../support/random';

const parse = (file) =>
  parseBitmapFont(typeof file === 'string' ? new TextEncoder().encode(file) : file, 'my.fnt');
const textOf = (form) => new TextDecoder().decode(WRITERS[form](BLOCKS));

function outcomeOf(file) {
  try {
    return parse(file);
  } catch (error) {
    expect(error.code, error.stack).toMatch(/^(bad-font|limit-exceeded)$/);
    expect(error.message).toContain('my.fnt');
    return null;
  }
}

function randomFont(random) {
  const signed = () => random.below(200) - 100;
  const pages = Array.from({ length: 1 + random.below(4) }, (_, id) => `é page ${id}.png`);
  const ids = [...new Set([-1, ...Array.from({ length: 30 }, () => random.below(0x20000))])];
  return {
    info: { face: 'a > b', size: random.pick([-1, 1]) * (1 + random.below(99)), smooth: random.below(2) },
    common: {
      lineHeight: 1 + random.below(99),
      base: random.below(99),
      packed: random.below(2),
      alphaChnl: 2,
    },
    pages,
    chars: ids.map((id) => ({
      ...{
        id,
        x: random.below(999),
        y: random.below(999),
        width: 1 + random.below(99),
        height: 1 + random.below(99),
      },
      ...{
        xoffset: signed(),
        yoffset: signed(),
        xadvance: signed(),
        page: random.below(pages.length),
        chnl: 4,
      },
    })),
    kernings: ids.slice(2).map((first) => ({ first, second: ids[1], amount: signed() })),
  };
}

describe.each(Object.keys(WRITERS))('a BMFont as %s', (form) => {
  test('gives back what was written', () => {
    for (let seed = 0; seed < 40; seed++) {
      const font = randomFont(seeded(seed));
      const { info, common, pages, chars, kernings } = font;
      expect(parse(WRITERS[form](font))).toEqual({
        size: Math.abs(info.size),
        lineHeight: common.lineHeight,
        base: common.base,
        smooth: info.smooth === 1,
        packed: common.packed === 1,
        channels: [0, 0, 0, 2],
        pages: new Map(pages.entries()),
        glyphs: new Map(chars.map((char) => [char.id, { ...char, yoffset: char.yoffset - common.base }])),
        kernings: new Map(kernings.map(({ first, second, amount }) => [first, new Map([[second, amount]])])),
      });
    }
  });

  test('is refused by name wherever it is cut off, but for where a sound file could end', () => {
    const bytes = WRITERS[form](BLOCKS);
    const whole = parse(bytes);
    let accepted = 0;
    for (let length = 0; length < bytes.length; length++) {
      const font = outcomeOf(bytes.subarray(0, length));
      if (!font) continue;
      accepted++;
      expect(font.glyphs.size).toBeGreaterThanOrEqual(whole.glyphs.size - 1);
      for (const [id, glyph] of font.glyphs)
        expect(glyph).toMatchObject({ ...whole.glyphs.get(id), chnl: glyph.chnl });
    }
    expect(accepted).toBeLessThanOrEqual({ text: 6, xml: 0, json: 0, binary: 1 }[form]);
  });

  test('is read or refused by name, however it is damaged', () => {
    const random = seeded(7);
    let refused = 0;
    for (let round = 0; round < 1500; round++) {
      const bytes = WRITERS[form](BLOCKS);
      for (let hits = 1 + random.below(4); hits > 0; hits--)
        bytes[random.below(bytes.length)] = random.pick([random.below(256), random.pick(bytes)]);
      const font = outcomeOf(bytes);
      if (!font) refused++;
      else expect([...font.glyphs.values()].flatMap(Object.values).every(Number.isFinite)).toBe(true);
    }
    expect(refused).toBeGreaterThan(100);
  });
});

test('the habits of tools and editors make no difference', () => {
  const [text, xml] = [textOf('text'), textOf('xml')];
  const { pages, chars, kernings, ...rest } = BLOCKS;
  const nested = {
    ...rest,
    pages: { page: pages.map((file, id) => ({ id, file })) },
    chars: { char: chars },
  };
  for (const variant of [
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    text.replace(/ (?=\w+=)/g, ' \t ').trimEnd(),
    text.replace('id=65', 'id=65 letter="""'),
    text.replace('count=4', 'count=9').replace('count=1', 'count=2'),
    text.replace('lineHeight', 'lineheight'),
    xml.replace('id="65"', 'id="65" letter=""" char=">"'),
    JSON.stringify({ font: { ...nested, kernings: { kerning: kernings[0] } } }),
  ])
    expect(parse(variant)).toEqual(parse(text));
});

test('an error says what is wrong', () => {
  const text = textOf('text');
  expect(() => parse(text.slice(0, text.indexOf('char id=66')))).toThrow(
    'my.fnt is cut off: it has 2 of its 4 chars',
  );
  expect(() => parse(text.replace('xadvance=7', 'xadvance=7,5'))).toThrow(
    '"7,5" as the xadvance of its char 66',
  );
  expect(() => parse(text.replace('page=1', 'page=2'))).toThrow(
    'puts char 66 on page 2, which it does not name',
  );
  expect(() => parse(text.replace('width=4', 'width=4000'))).toThrow('past the limit of 2048');
  expect(() => parse('BMF\x02')).toThrow('version 2');
});

test.skipIf(!hasCorpus).each([
  ['cozette/Cozette-standard.fnt', 3517, 0, 1],
  ['monogram/Monogram-standard.fnt', 577, 0, 1],
  // Of its 33,662 pairs, 97 are repeats.
  ['roboto-kerning/RobotoCondensed-standard.fnt', 871, 33_565, 1],
  ['roboto-msdf-xml-pages/Roboto-Regular.fnt', 95, 434, 5],
  ['roboto-msdf-json/Roboto-msdf.json', 95, 396, 1],
])('%s has all its glyphs, pairs and pages, and its pages decode exactly', async (path, ...counts) => {
  const url = new URL(`file://${corpusRoot}/bmfont/${path}`);
  const { glyphs, kernings, pages } = parse(readFileSync(url));
  expect([glyphs.size, [...kernings.values()].reduce((sum, { size }) => sum + size, 0), pages.size]).toEqual(
    counts,
  );
  const png = readFileSync(new URL(pages.get(0), url));
  expect(Buffer.from((await decodePng(png)).data).equals(PNG.sync.read(png).data)).toBe(true);
});

test('a PNG keeps the colours under its clear pixels, with each filter and colour type', async () => {
  const random = seeded(3);
  for (const colorType of [0, 2, 4, 6]) {
    for (const filterType of [0, 1, 2, 3, 4]) {
      const data = Buffer.from(Array.from({ length: 7 * 5 * 4 }, () => random.pick([0, random.below(256)])));
      const file = PNG.sync.write({ width: 7, height: 5, data }, { colorType, filterType });
      expect([...(await decodePng(file)).data]).toEqual([...PNG.sync.read(file).data]);
    }
  }
});

describe('tracing a distance field', () => {
  const trace = (channels) => {
    const data = new Uint8ClampedArray(32 * 32 * 4);
    for (let at = 0; at < 32 * 32; at++) {
      const distances = channels((at % 32) + 0.5, (at >> 5) + 0.5);
      for (const [i, distance] of distances.entries()) data[at * 4 + i] = 127.5 + 64 * distance;
    }
    return traceEdges({ data, width: 32, height: 32 }, [0, 1, 2]);
  };
  const areaOf = (loop) =>
    loop.reduce((sum, [x, y], at) => sum + loop.at(at - 1)[0] * y - x * loop.at(at - 1)[1], 0) / 2;

  test('finds a ring, with its hole turning the other way', () => {
    const loops = trace((x, y) => Array(3).fill(3 - Math.abs(Math.hypot(x - 16, y - 16) - 10)));
    const radii = loops.map((loop) => Math.sqrt(Math.abs(areaOf(loop)) / Math.PI));
    expect(radii).toEqual([expect.closeTo(13, 1), expect.closeTo(7, 1)]);
    expect(areaOf(loops[0]) * areaOf(loops[1])).toBeLessThan(0);
  });

  test('keeps the corners of a square sharp, wherever they fall between texels', () => {
    const random = seeded(5);
    for (let round = 0; round < 20; round++) {
      const half = random.between(4, 12);
      const [square] = trace((x, y) => [half - Math.abs(x - 16), half - Math.abs(y - 16), -9]);
      for (const cornerX of [16 - half, 16 + half]) {
        for (const cornerY of [16 - half, 16 + half])
          expect(Math.min(...square.map(([x, y]) => Math.hypot(x - cornerX, y - cornerY)))).toBeLessThan(
            0.02,
          );
      }
    }
  });
});

test('the families of a font are what follows its size', () => {
  expect(familiesOf('italic small-caps 700 1.5rem/2 "Press, Start 2P", Big 8px ,serif')).toEqual([
    'press, start 2p',
    'big 8px',
    'serif',
  ]);
  expect(familiesOf("oblique 10deg x-large 'A'")).toEqual(['a']);
  expect(familiesOf('A')).toEqual([]);
});

test('of one family, the nearest weight and style is taken', () => {
  const faces = [{}, { weight: 'bold' }, { weight: '100 300' }, { style: 'italic' }].map(
    (descriptors, font) => ({
      family: 'Pixel',
      font,
      descriptors,
    }),
  );
  for (const face of faces) changeFaces('add', face);
  const fonts = [
    '900px pixel',
    '900 9px Pixel',
    '200 9px Pixel',
    'italic bold 9px Pixel',
    '9px serif, Pixel',
  ];
  expect(fonts.map(bitmapFontsOf)).toEqual([[0], [1], [2], [3], []]);
  changeFaces('delete', faces[1]);
  expect(bitmapFontsOf('900 9px Pixel')).toEqual([0]);
});

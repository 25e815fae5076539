import { describe, expect, test } from 'vitest';
import { animationsOf } from '../../../src/worker/features/atlases/formats/animations.js';
import { cutGrid, readGrid } from '../../../src/worker/features/atlases/formats/grid.js';
import { splitNumber } from '../../../src/worker/features/atlases/formats/numbered.js';
import { prepareSvg } from '../../../src/worker/features/images/formats/svg.js';
import { errorOf, read, SAMPLES } from './samples.js';

const TURNED = { width: 10, height: 20, left: 3, fullWidth: 30, fullHeight: 40 };
const box = { frame: { x: 0, y: 0, w: 1, h: 1 } };

describe('Sparrow XML', () => {
  test('a rotated frame gives its size as stored, and its trim negated', () => {
    expect(read(SAMPLES.sparrow).cells[1]).toMatchObject({ ...TURNED, x: 40, y: 2, turns: 1, top: 4 });
  });

  test('a pivot is in pixels, and passes to later frames of the same stem only', () => {
    const pivots = read(SAMPLES.sparrow).cells.map((cell) => [cell.pivotX, cell.pivotY]);
    expect(pivots).toEqual([
      [0.5, 0.25],
      [0.5, 0.25],
      [undefined, undefined],
    ]);
  });

  test('comments, quotes, entities, attribute order and end tags change nothing', () => {
    const { cells } = read(`<!DOCTYPE x><!-- <SubTexture name="no"/> --><TextureAtlas imagePath = 'a.png'>
      <SubTexture height='4' name='a > "b" &amp;lt; &#233;&#x1F680;' width = "3"
        y="2" x="1.5" ></SubTexture><![CDATA[ <SubTexture name="no"/> ]]></TextureAtlas>`);
    expect(cells).toMatchObject([{ name: 'a > "b" &lt; é🚀', x: 1.5, y: 2, width: 3, height: 4 }]);
  });
});

describe('TexturePacker JSON', () => {
  test('a hash gives frames, pivots, scale, animations and related files', () => {
    const sheet = read(SAMPLES.texturePacker);
    expect(sheet.cells[0]).toMatchObject({ ...TURNED, x: 1, y: 2, turns: 1, top: 4, pivotX: 0.5, pivotY: 1 });
    expect(sheet.pages).toMatchObject([{ image: 'sheet.png', scale: 0.5 }]);
    expect(sheet.animations.get('both')).toEqual({ frames: [1, 0, 0] });
    expect(sheet.related).toEqual(['more.json']);
  });

  test("each of Phaser's textures has its own image and scale", () => {
    const textures = [1, 2].map((n) => ({
      image: `${n}.png`,
      scale: n,
      frames: [{ filename: `f${n}`, ...box }],
    }));
    expect(read(JSON.stringify({ textures })).pages).toMatchObject([
      { image: '1.png', scale: 1, cells: [{ name: 'f1' }] },
      { image: '2.png', scale: 2, cells: [{ name: 'f2' }] },
    ]);
  });

  test('comments, single quotes and trailing commas are allowed, and strings are left alone', () => {
    const { cells } = read(
      `// it's {
      {frames}`.replace(
        '{frames}',
        `{'frames': {/* " */ 'it\\'s "a"': ${JSON.stringify(box)},
        "//b, } /* 'c'": ${JSON.stringify(box)}, // last
      },}`,
      ),
    );
    expect(cells.map((cell) => cell.name)).toEqual([`it's "a"`, "//b, } /* 'c'"]);
  });

  test('an animation that a multipack lists in parts is joined in order', () => {
    const { pages } = read(JSON.stringify({ frames: { a1: box, a3: box, a2: box } }));
    const lists = [
      ['go', ['a1', 'a3']],
      ['go', ['a2']],
      ['back', ['a3', 'a1']],
      ['back', ['a3', 'a1']],
    ];
    const animations = new Map(animationsOf({ pages, lists }, 'f'));
    expect([animations.get('go').frames, animations.get('back').frames]).toEqual([
      [0, 2, 1],
      [1, 0],
    ]);
  });
});

describe('Aseprite JSON', () => {
  test('tags count in file order, even where names look like indices', () => {
    const { cells, animations } = read(SAMPLES.aseprite);
    expect(cells.map((cell) => cell.name)).toEqual(['10', '2', '1']);
    expect(animations.get('héros ♥').durations).toEqual([100, 200, 300, 200, 100]);
  });

  test.each([
    ['forward', undefined, 3, [1, 2, 3], 0],
    ['forward', '2', 3, [1, 2, 3], 2],
    ['reverse', undefined, 3, [3, 2, 1], 0],
    ['pingpong', undefined, 3, [1, 2, 3, 2], 0],
    ['pingpong', '1', 3, [1, 2, 3], 1],
    ['pingpong', '3', 3, [1, 2, 3, 2, 1, 2, 3], 1],
    ['pingpong_reverse', undefined, 3, [3, 2, 1, 2], 0],
    ['pingpong_reverse', '2', 3, [3, 2, 1, 2, 3], 1],
    ['pingpong_reverse', '2', 1, [1], 2],
  ])('%s with repeat %s, from 1 to %i', (direction, repeat, to, frames, plays) => {
    const meta = { frameTags: [{ name: 'tag', from: 1, to, direction, repeat }] };
    const { animations } = read(JSON.stringify({ frames: [box, box, box, box], meta }));
    expect(animations.get('tag')).toEqual({ frames, plays });
  });
});

describe('libGDX', () => {
  test.each(['libgdxOld', 'libgdxNew'])('%s turns anticlockwise and offsets from the bottom', (syntax) => {
    const { pages, animations } = read(SAMPLES[syntax]);
    expect(pages).toMatchObject([
      {
        image: 'one.png',
        premultiplied: false,
        cells: [{ ...TURNED, name: 'héros ♥_1', turns: 3, top: 16 }],
      },
      { image: 'two.png', premultiplied: true, cells: [{ x: 5, y: 6, turns: 0, top: 0, fullWidth: 7 }] },
    ]);
    expect(animations.get('héros ♥').frames).toEqual([1, 0]);
  });

  test('comments, and blank lines lost or doubled, change nothing', () => {
    const text = SAMPLES.libgdxNew;
    for (const gap of ['\n', '\n\n', '\n# a note: 1\n// another\n']) {
      expect(read(text.replace(/\n+/g, gap))).toEqual(read(text));
    }
  });
});

describe('every format', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  const SAVED = {
    'a byte-order mark': (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'UTF-16LE': (text) => utf16(`\ufeff${text}`),
    'UTF-16BE': (text) => utf16(`\ufeff${text}`).swap16(),
    'UTF-16LE without a mark': utf16,
    'UTF-16BE without a mark': (text) => utf16(text).swap16(),
  };

  test.each(Object.keys(SAVED))('reads the same with %s', (way) => {
    for (const text of Object.values(SAMPLES)) expect(read(SAVED[way](text))).toEqual(read(text));
  });

  test('reads Windows-1252', () => {
    for (const sample of Object.values(SAMPLES)) {
      const text = sample.replaceAll('♥', 'ü');
      expect(read(Buffer.from(text, 'latin1'))).toEqual(read(text));
    }
  });

  test('takes __proto__ as a name', () => {
    for (const sample of Object.values(SAMPLES)) {
      const { cells, animations } = read(sample.replaceAll('héros ♥', '__proto__'));
      expect([...cells.map((cell) => cell.name), ...animations.keys()].join()).toMatch(/(^|,)__proto__/);
    }
  });

  test.each(['sparrow', 'texturePacker', 'aseprite', 'spritemap', 'cocos'])(
    '%s is refused wherever it is cut off',
    (format) => {
      // A plist is whole once its outer dictionary is.
      const text = SAMPLES[format].replace('</plist>', '');
      for (let length = 0; length < text.length; length++) {
        const error = errorOf(() => read(text.slice(0, length)));
        expect(error).toMatchObject({
          code: 'bad-atlas',
          message: expect.stringMatching(/^art\.file .*(cut off|empty)/),
        });
      }
    },
  );

  test.each([
    ['<!DOCTYPE html><html><body>Not found', /HTML/],
    ['<html lang="en"><p>{}', /HTML/],
    ['{"frames": {}}', /no frames/],
    ['one.png\nsize:64,64\n', /cut off/],
    [Buffer.from('\x89PNG\r\n', 'latin1'), /png file/],
    [SAMPLES.sparrow.replace('x="40"', 'x="forty"'), /"forty" as the x for "walk2"/],
    [SAMPLES.aseprite.replace('"from": 0', '"from": 5'), /tag .* from 5 to 2/],
    [SAMPLES.texturePacker.replace('"b.png", "b.png"', '"c.png"'), /no frame "c.png"/],
    [SAMPLES.libgdxNew.split('0\nrotate')[0], /cut off.*10×20 at 3, 4.*does not fit its own size, 30×4\b/],
    [SAMPLES.libgdxOld.replace('orig: 30', 'orig: 3'), /does not fit its own size/],
    [SAMPLES.cocos.replace('{10,20}}', '{10}}'), /no textureRect/],
    [SAMPLES.libgdxNew.slice(0, -12), /as the bounds/],
    [SAMPLES.libgdxNew.slice(0, -25), /cut off/],
    [SAMPLES.libgdxOld.slice(0, -38), /cut off/],
    [SAMPLES.libgdxNew.replace('rotate:90', 'rotate:45'), /no quarter turn/],
  ])('names the file and the cause, case %#', (file, cause) => {
    const error = errorOf(() => read(file));
    expect(error.code).toBe('bad-atlas');
    expect(error.message).toMatch(/^art\.file /);
    expect(error.message).toMatch(cause);
  });

  test.each([
    ['bytes', () => Buffer.alloc(2 ** 25 + 1, ' ')],
    ['frames', () => `<TextureAtlas>${'<SubTexture name="a" width="1" height="1"/>'.repeat(100_001)}`],
    ['frames', () => `a.png\n${'a\nbounds:0,0,1,1\n'.repeat(100_001)}`],
    ['frames', () => JSON.stringify({ frames: Array(100_001).fill(0) })],
    ['animations', () => SAMPLES.aseprite.replace('"repeat": "2"', '"repeat": "900000000"')],
  ])('is refused past the limit on %s', (what, make) => {
    const error = errorOf(() => read(make()));
    expect(error).toMatchObject({ code: 'limit-exceeded', message: expect.stringContaining(what) });
  });
});

describe('numbered frames', () => {
  test.each([
    ['walk_02.png', ['walk', 2]],
    ['p1_walk10.png', ['p1_walk', 10]],
    ['p1_07', ['p1', 7]],
    ['hero/run/3.png', ['hero/run', 3]],
    ['Run (12).png', ['Run', 12]],
    ['beetle 0.aseprite', ['beetle', 0]],
    ['0004', ['', 4]],
    ['playerShip1_blue.png', null],
  ])('%s', (name, parts) => expect(splitNumber(name)).toEqual(parts));

  test('walk2 comes before walk10, and no name gives the whole sheet', () => {
    expect([...read(SAMPLES.sparrow).animations]).toEqual([
      ['walk', { frames: [1, 0] }],
      ['', { frames: [0, 1, 2] }],
    ]);
  });
});

describe('grids', () => {
  test('margin and spacing can differ by axis, and a part of a cell is left out', () => {
    const axes = readGrid({
      frameWidth: 10,
      frameHeight: 4,
      margin: { x: 3, y: 1 },
      spacing: { x: 2, y: 5 },
    });
    const cells = cutGrid(axes, 25, 22, 'f').map(({ name, x, y }) => `${name}: ${x} ${y}`);
    expect(cells).toEqual(['0: 3 1', '1: 15 1', '2: 3 10', '3: 15 10']);
  });

  test.each([undefined, { frameWidth: 0 }, { frameHeight: '8' }, { margin: -1 }, { spacing: Number.NaN }])(
    'refuses %o',
    (wrong) => {
      expect(errorOf(() => readGrid(wrong && { frameWidth: 8, frameHeight: 8, ...wrong })).code).toBe(
        'invalid-value',
      );
    },
  );
});

describe('SVG', () => {
  const NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"';

  test('a viewBox gives the size where there is none, or only percentages', () => {
    expect(
      prepareSvg(
        `<?xml version="1.0" encoding="UTF-16"?><svg width="100%" stroke-width="2" viewBox="0,0 24 12"/>`,
      ),
    ).toBe(`<svg width="24" height="12" ${NAMESPACE} stroke-width="2" viewBox="0,0 24 12"/>`);
  });

  test('a size of its own is kept', () => {
    const svg = `<!-- <svg> --><svg ${NAMESPACE} width="2cm" viewBox="0 0 24 12"></svg>`;
    expect(prepareSvg(svg)).toBe(svg);
  });
});

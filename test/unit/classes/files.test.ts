import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { createScene, play } from '../../../src/worker/public.js';

const png = (width, height) => PNG.sync.write(new PNG({ width, height }));

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'spritethread files '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const ART = {
  'art/hero.png': png(64, 32),
  'art/hero.xml': `<TextureAtlas imagePath="hero.png">
    <SubTexture name="walk1" x="0" y="0" width="20" height="30"/>
    <SubTexture name="walk2" x="20" y="0" width="24" height="32"/></TextureAtlas>`,
};

test('an atlas gives sprites their sizes, animations, collisions and hits', async () => {
  const scene = createScene({ base: folderWith(ART) });
  const atlas = await scene.loadAtlas('art/hero.xml');
  const hero = scene.add({ hitArea: 'alpha' });
  const wall = scene.add({ x: 22, width: 5, height: 5 });
  hero.run(play(atlas.animation('walk'), { fps: 10 }));
  scene.step(50);
  expect([hero.width, hero.height, hero.overlaps(wall)]).toEqual([20, 30, false]);
  scene.step(100);
  expect([hero.image.name, hero.width, hero.overlaps(wall)]).toEqual(['walk2', 24, true]);
  expect(scene.pick(10, 10).target).toBe(hero);
  scene.unload(atlas);
  expect(() => scene.add({ image: atlas.frame('walk1') })).toThrow('unloaded');
});

test('a file is named by a path from the base or the root, by a URL, or by its bytes', async () => {
  const base = folderWith(ART);
  const path = join(base, 'art/hero.png');
  const scene = createScene({ base: pathToFileURL(join(base, 'some.test.ts')) });
  for (const source of ['art/hero.png?v=1', '/art/hero.png', pathToFileURL(path), readFileSync(path)])
    expect((await scene.loadImage(source)).width).toBe(64);
  expect((await scene.loadAtlas('/art/hero.xml')).frame('walk2').width).toBe(24);
  expect((await scene.loadGrid('art/hero.png', { frameWidth: 16, frameHeight: 16 })).frame('7').width).toBe(
    16,
  );
  const other = createScene({ base: folderWith({ 'art/hero.png': png(3, 3) }) });
  expect((await other.loadImage('/art/hero.png')).width).toBe(3);
});

test('flush loads the images that sprites name', async () => {
  const scene = createScene({ base: folderWith(ART) });
  const hero = scene.add().add({ image: 'art/hero.png' });
  await scene.flush();
  expect([hero.width, hero.height]).toEqual([64, 32]);
  hero.image = 'art/none.png';
  await expect(scene.flush()).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringMatching(/no file at .*none.png/),
  });
});

test('a file that is no image, or too small for its frames, is refused', async () => {
  const scene = createScene({ base: folderWith({ ...ART, 'art/hero.png': png(8, 8), 'a.png': 'words' }) });
  await expect(scene.loadImage('a.png')).rejects.toMatchObject({ code: 'bad-image' });
  await expect(scene.loadAtlas('art/hero.xml')).rejects.toMatchObject({ code: 'bad-atlas' });
});

test("the demo's sheet loads from the working directory", async () => {
  const atlas = await createScene().loadAtlas('demo/art/sheet.json', { image: 'demo/art/sheet.svg' });
  expect(atlas.animation('moth').frames.length).toBeGreaterThan(1);
});

import { createScene } from 'spritethread/worker';
import { expect, test } from 'vitest';
import { Controls } from '../../demo/scenes/level/controls';
import { Level } from '../../demo/scenes/level/level';

async function play(dt, jumpsAt) {
  const scene = createScene({ width: 800, height: 640, base: new URL('../../demo/art/', import.meta.url) });
  const map = await scene.loadMap('quilt.tmx');
  const art = await scene.loadGrid('quilt.svg', { frameWidth: 64, frameHeight: 64 });
  const seen = {};
  for (const name of ['buttons', 'tumbles', 'threaded'])
    scene.on(name, ({ data = true }) => Object.assign(seen, { [name]: data }));
  const { spool } = scene.add(new Level(map, art, scene.add(new Controls({ parallax: 0 }))));
  scene.step(dt);
  scene.keyboard.down('ArrowRight');
  for (let time = 0; time < 15_000 && !seen.threaded; time += dt) {
    if (jumpsAt.some((x) => spool.x > x && spool.x < x + 180)) scene.keyboard.down('ArrowUp');
    else scene.keyboard.up('ArrowUp');
    scene.step(dt);
  }
  return seen;
}

test.each([8, 1000 / 60, 33])("three jumps finish the demo's level, at %d ms a tick", async (dt) => {
  expect(await play(dt, [1900, 2480, 3240])).toMatchObject({ threaded: true, tumbles: 0 });
});

test('with no jump the spool gathers the three buttons on its way, and ends on the pins again and again', async () => {
  const { buttons, tumbles, threaded } = await play(16, []);
  expect([buttons, threaded]).toEqual(['3 of 11', undefined]);
  expect(tumbles).toBeGreaterThan(5);
});

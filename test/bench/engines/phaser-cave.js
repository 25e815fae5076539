// Phaser's Arcade physics with the bodies of page/cave.js. Nothing is visible.
import { BODY_SIZE, BOUNCE, bodiesOf, CELL, GRAVITY, ROWS, surveyOf } from '../page/cave.js';
import { frameLoop } from '../page/frame-loop.js';
import { FRAME_MS } from '../page/motion.js';
import { stubDraws } from '../page/stub-draws.js';
import { boot } from './phaser.js';

export async function createEngine(element, scene, options) {
  stubDraws();
  // As its manual advises for thousands of bodies that meet only tiles, it keeps no tree of them.
  const physics = {
    default: 'arcade',
    arcade: { gravity: { y: GRAVITY }, useTree: false, fixedStep: false },
  };
  const world = await boot(element, scene, { ...options, physics });
  const { game } = world;
  let boxes = [];
  let frameCount = 0;
  game.loop.stop();
  return {
    populate(count) {
      const map = world.make.tilemap({ data: ROWS, tileWidth: CELL, tileHeight: CELL });
      const rock = map.createLayer(0, map.addTilesetImage('art')).setCollision(0).setVisible(false);
      boxes = bodiesOf(count).map(({ x, y, vx, vy }) => {
        const box = world.physics.add.image(x, y, 'art', 'f0').setOrigin(0);
        box.body.setSize(BODY_SIZE, BODY_SIZE, false);
        // Off the display list, so that the renderer does not even pass over it.
        return box.setVelocity(vx, vy).setBounce(BOUNCE).removeFromDisplayList();
      });
      world.physics.add.collider(boxes, rock);
    },
    survey: () => surveyOf(boxes.map(({ x, y, body }) => ({ x, y, vy: body.velocity.y }))),
    ...frameLoop(() => game.step(++frameCount * FRAME_MS, FRAME_MS), game.renderer.gl),
  };
}

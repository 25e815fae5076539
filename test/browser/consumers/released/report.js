// Prints the names that a program finds in the installed package, whose entry points are the arguments.
import { SpriteStageElement } from 'spritethread/element';
import { createScene, Sprite, tween } from 'spritethread/worker';

const exported = {};
for (const entry of process.argv.slice(2)) {
  const module = await import(entry);
  exported[entry] = Object.keys(module).filter((name) => typeof module[name] === 'function');
}

const inherited = [];
for (let link = Sprite.prototype; link !== Object.prototype; link = Object.getPrototypeOf(link)) {
  inherited.push(...Object.getOwnPropertyNames(link));
}

// The engine might also put a name on a sprite once it is in use.
const scene = createScene();
const sprites = [new Sprite(), new (class extends Sprite {})({ x: 1 })];
for (const sprite of sprites) {
  scene.add(sprite).set({ shape: 'rect', width: 8, height: 8, tags: ['a'] });
  sprite.add().run(tween({ x: 1 }, 10));
  sprite.run(tween({ x: 9 }, 100));
  sprite.every(5, () => sprite.emit('beat', sprite.get()));
  sprite.on('beat', () => sprite.overlapping('a'));
}
scene.step(20);
const own = sprites.flatMap((sprite) => Object.getOwnPropertyNames(sprite));

console.log(JSON.stringify({ exported, inherited, own, attributes: SpriteStageElement.observedAttributes }));

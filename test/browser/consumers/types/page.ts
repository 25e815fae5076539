import { createStage, play, SpriteThreadError, sequence, tween, wait } from 'spritethread';
import 'spritethread/element';
import { useStage } from 'spritethread/react';
import { is } from './is.js';
import type { sprites } from './scene.worker.js';

const stage = await createStage<typeof sprites>(document.body, {
  worker: () => new Worker(new URL('./scene.worker.js', import.meta.url), { type: 'module' }),
  signal: new AbortController().signal,
});
const image = await stage.loadImage(new Image(), { signal: AbortSignal.timeout(1) });
const atlas = await stage.loadAtlas('ships.xml');
const ship = stage.add({ image, x: 10 });
is<'finished' | 'cancelled'>()(await ship.run(sequence(tween({ x: 4 }, 10, 'easeOut'), wait(2))));
ship.run(play(atlas.animation('walk'), { loop: true }), { signal: AbortSignal.timeout(1) });
is<number>()((await ship.get()).x);
is<ImageData>()(await stage.snapshot());
ship.on('pointerdown', (event) => is<number>()(event.localX));
stage.on('error', (error) => is<boolean>()(error instanceof SpriteThreadError && error.code === 'destroyed'));
stage.addBatch(2, { image }).set({ x: new Float32Array(2) });

const carrier = stage.spawn('Carrier', { x: 50 }, 'Ark');
is<number>()(await carrier.call('launch', 3));
const { leader } = await carrier.call('scout', image);
is<number>()(await leader.call('fuel'));

// @ts-expect-error No such class.
stage.spawn('Carier', {}, 'Ark');
// @ts-expect-error No such prop.
stage.spawn('Plane', { z: 1 });
// @ts-expect-error The constructor takes a string.
stage.spawn('Carrier', {}, 7);
// @ts-expect-error No such method.
carrier.call('lunch', 3);
// @ts-expect-error The method is another class's.
carrier.call('fuel');
// @ts-expect-error The method takes a number.
carrier.call('launch', 'three');
// @ts-expect-error The result is a number.
is<string>()(await carrier.call('launch', 3));
// @ts-expect-error A position is a number.
ship.set({ x: '1' });
// @ts-expect-error No such prop.
tween({ z: 1 }, 10);
// @ts-expect-error No such renderer.
createStage(document.body, { renderer: 'webgpu' });

is<number>()((await document.createElement('sprite-stage').ready).width);

export function useScene(): void {
  const { stage } = useStage<typeof sprites>({ fit: 'cover' });
  stage?.spawn('Plane');
  // @ts-expect-error No such class.
  stage?.spawn('Boat');
}

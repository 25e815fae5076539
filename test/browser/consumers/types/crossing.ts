// What the compiler says of a value that crosses the threads must be true of it at run time.
import { createStage, type Frame, type SpriteHandle, type Stage, tween } from 'spritethread';
import type { Id, Json, Ship, sprites, Vector } from './crossing.worker.js';
import { is } from './is.js';

declare const vector: Vector;
declare const id: Id;

const stage = await createStage<typeof sprites>(document.body);
const ship = stage.spawn('Ship');
type Handle = typeof ship;

// Sprites are handles wherever they are.
const found = await ship.call('find');
is<Handle>()(found.ship);
is<Handle | undefined>()(found.next?.next?.ship);
is<Frame | undefined>()(found.image);
// @ts-expect-error A handle has no props to read.
found.ship.x;
ship.call('escort', found);
ship.call('escort', { ship, next: { ship: stage.add(), next: null } });
// @ts-expect-error It takes a sprite.
ship.call('escort', { ship: { x: 1 }, next: null });
is<Map<string, Handle>>()(await ship.call('byName'));
is<Set<Handle>>()(await ship.call('fleet'));
ship.call('lead', new Map([['first', ship]]));
const atlas = await stage.loadAtlas('ships.json');
ship.call('play', atlas.animation('roll'));
// @ts-expect-error It would arrive without its methods.
ship.call('dress', atlas);

// The platform's values keep their methods, and users' instances do not.
const kept = await ship.call('keep', {
  id,
  at: new Date(),
  bytes: new Uint8Array(),
  file: new Blob(),
  pair: [1, 'a'],
  json: [{ a: [1] }],
});
is<{ id: Id; at: Date; bytes: Uint8Array; file: Blob; pair: [number, string]; json: Json }>()(kept);
is<{ x: number }>()(await ship.call('heading'));
// @ts-expect-error The method stays in the worker.
(await ship.call('heading')).length();
ship.call('steer', vector);

// Functions do not cross.
ship.call('sail', 1, {});
// @ts-expect-error As an argument.
ship.call('each', () => {});
// @ts-expect-error In a literal type.
ship.call('sail', 1, { onArrive: () => {} });
// @ts-expect-error In an interface.
ship.call('obey', { speed: 1, onArrive: () => {} });
// @ts-expect-error Alone in an object.
ship.call('await', { onArrive: () => {} });
// @ts-expect-error As a result.
(await ship.call('subscribe'))();

// What says more passes for what says less.
export const all: SpriteHandle[] = [stage.spawn('Ship'), ship, stage.add(), stage.addBatch(1), found.ship];
export const ships: SpriteHandle<Ship>[] = [ship];
export const stages: Stage[] = [stage];
export const untyped: SpriteHandle = stages[0].spawn('Any', { x: 1 }, 2);
stage.on('click', ({ target }) => target === ship);

// A constructor's own props.
stage.spawn('Tanker', { x: 1, oil: 5, escort: ship }, 'Bergen');
ship.spawn('Buoy', { depth: 3, y: 1 });
stage.spawn('Buoy');
stage.spawn('Rock', { x: 1 });
// @ts-expect-error It needs oil.
stage.spawn('Tanker', { x: 1 });
// @ts-expect-error It needs props.
stage.spawn('Tanker');
// @ts-expect-error Oil is a number.
stage.spawn('Tanker', { oil: 'crude' });
// @ts-expect-error That is another class's.
stage.spawn('Ship', { oil: 5 });
// @ts-expect-error It takes nothing more.
stage.spawn('Rock', {}, 1);

ship.set({ x: undefined }).run(tween({ x: undefined }, 1));

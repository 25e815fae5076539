import * as act from '../../../src/shared/actions/public.js';
import { seeded } from '../support/random';
import { framesNamed } from './scene.js';

const FRAMES = framesNamed('abcd');
export const NUMERIC = ['x', 'y', 'rotation', 'scaleX', 'alpha', 'skewX'];
export const SEEDS = Array.from({ length: 150 }, (_, seed) => seed + 1);

export function dice(seed) {
  const random = seeded(seed);
  return { random, below: random.below, pick: random.pick };
}

/** Branches of a parallel write props of their own, unless `clash`, which leaves out yoyo instead. */
export function randomAction(roll, props, others, { depth = 4, clash = false } = {}) {
  const part = (own = props, sprites = others) =>
    randomAction(roll, own, sprites, { depth: depth - 1, clash });
  // Round lengths make steps end together, and at the ends of ticks.
  const ms = roll.pick([0, 10, 50, 100, 1 + roll.random() * 150]);
  const prop = roll.pick(props);
  const value = roll.below(200) - 100;
  const branches = [
    () => act.sequence(part(), part(), part()),
    () => act.repeat(part(), roll.below(4)),
    () => (clash ? part() : act.yoyo(part())),
    () => {
      const cut = roll.below(props.length + 1);
      return clash
        ? act.parallel(part(), part())
        : act.parallel(part(props.slice(0, cut)), part(props.slice(cut), []));
    },
    () => act.stagger(others, part(props, []), ms),
  ];
  if (depth > 0 && roll.random() < 0.85) return roll.pick(branches)();
  if (!prop || roll.random() < 0.2) return act.sequence(act.wait(ms), act.emit('mark', value));
  if (prop === 'image')
    return act.play(FRAMES, { fps: 40, pingPong: value > 0, loop: 2, events: { 1: 'mark' } });
  if (prop === 'tint') return act.tween({ tint: roll.below(2 ** 24) }, ms);
  return roll.pick([
    act.tween({ [prop]: value }, ms, roll.pick(['linear', 'easeInOutBack', [0.3, -1, 0.2, 2]])),
    act.tween({ [prop]: `+=${value}` }, ms),
    act.keyframes([{ [prop]: value }, { [prop]: '-=7' }, { [prop]: 3 }], ms),
    act.spring({ [prop]: value }, { stiffness: 9000, damping: roll.pick([90, 400]) }),
    act.velocity({ [prop]: value }, ms),
    act.set({ [prop]: value }),
  ]);
}

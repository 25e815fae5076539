import { Filter } from '../../../src/worker/features/filters/css/filter';
import { parseFilter } from '../../../src/worker/features/filters/css/parse';

export const filter = (text) => new Filter(parseFilter(text), text);

/** The text of a valid list, with lengths of up to `longest`. */
export function randomList(random, longest = 750) {
  const number = (low, high) =>
    random.pick([0, Math.round(random.between(low, high)), random.between(low, high)]);
  const length = (low = 0) => `${number(low, longest)}${random.pick(['px', 'PX', 'pt', ''])}`;
  const color = () =>
    `#${random
      .below(2 ** 32)
      .toString(16)
      .padStart(8, '0')}`;
  const amount = () => random.pick(['', `${number(0, 3)}`, `${number(0, 300)}%`]);
  const makers = [
    () => `blur(${length()})`,
    () => `Blur( ${length()}\n${length()} )`,
    () => `drop-shadow(${length(-longest)} ${length(-longest)} ${length()} ${color()})`,
    () => `drop-shadow(${color()} ${length(-longest)} ${length(-longest)})`,
    () => `outline(${length()} ${color()})`,
    () => `hue-rotate(${number(-9, 9)}${random.pick(['deg', 'rad', 'turn', 'grad'])})`,
    () => `color-matrix(${Array.from({ length: 20 }, () => number(-1, 1)).join(random.pick([' ', ', ']))})`,
    () =>
      `${random.pick(['brightness', 'contrast', 'grayscale', 'invert', 'opacity', 'saturate', 'sepia'])}(${amount()})`,
  ];
  return Array.from({ length: 1 + random.below(4) }, () => random.pick(makers)()).join(
    random.pick([' ', '', '\t/* and */']),
  );
}

/** The stem and number of a name such as "walk_02.png", "walk (2)" or "walk/2". */
export function splitNumber(name: string): [stem: string, number: number] | null {
  const parts = /^(.*\D)?(\d+)\)?(\.[a-z]\w*)?$/is.exec(name);
  return parts && [/^.*[^\s_.:/(#-]/s.exec(parts[1] ?? '')?.[0] ?? '', Number(parts[2])];
}

/** Adobe Animate puts four digits straight after a symbol's name, so "crab20000" may be the first of "crab2". */
const ANIMATE_NAME = /^(.*)(\d{4})(?:\.[a-z]\w*)?$/is;
const FRAMES_PER_SYMBOL = 10_000;

export function symbolOf(name: string): string | undefined {
  return ANIMATE_NAME.exec(name)?.[1];
}

/** The positions of numbered names, by stem and by symbol, in natural order. */
export function groupNumbered(names: string[]): [string, number[]][] {
  const parts = names.map(splitNumber);
  const numbers = parts.map((each) => each?.[1] ?? 0);
  const stems = groupBy([...names.keys()], (at) => parts[at]?.[0]);
  return stems.flatMap(([stem, group]): [string, number[]][] => {
    group.sort((a, b) => numbers[a] - numbers[b]);
    // Zeros alone before the four digits are padding.
    if (numbers[group[group.length - 1]] < FRAMES_PER_SYMBOL) return [[stem, group]];
    const taken = new Set(group.map((at) => numbers[at]));
    // A symbol's count starts at 0000, and does not go on from 9999.
    const symbols = groupBy(group, (at) => symbolOf(names[at])).filter(
      ([, [first]]) => numbers[first] % FRAMES_PER_SYMBOL === 0 && !taken.has(numbers[first] - 1),
    );
    const plain = symbols.find(([symbol]) => !/\d$/.test(symbol));
    return [[stem, plain?.[1] ?? group], ...symbols.filter((symbol) => symbol !== plain)];
  });
}

function groupBy(positions: number[], keyOf: (at: number) => string | undefined): [string, number[]][] {
  const groups = new Map<string, number[]>();
  for (const at of positions) {
    const key = keyOf(at);
    if (key !== undefined && !groups.get(key)?.push(at)) groups.set(key, [at]);
  }
  return [...groups];
}

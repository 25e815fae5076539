// Unicode's bidirectional algorithm (UAX #9), whose rule numbers the comments give. A canvas applies it to one string
// at a time, but the order of spans and images depends on the whole paragraph.

/**
 * A character's class is one letter, so that the rules can be patterns: L and R are strong, A is an Arabic letter, E and
 * D are European and Arabic digits, `+`, `$` and `,` go with numbers, M is a mark, X is invisible and n is neutral.
 */
const CLASSES: [string, RegExp][] = [
  ['E', /[\d²³¹\u06f0-\u06f9\u2070\u2074-\u2079\u2080-\u2089\uff10-\uff19]/],
  ['D', /[\u0600-\u0605\u0660-\u0669\u066b\u066c\u06dd]/],
  ['+', /[-+\u2212\uff0b\uff0d]/],
  ['$', /[#%°±\u066a\u2030-\u2034\p{Sc}]/u],
  [',', /[,./:\xa0\u060c\u202f\uff0c\uff0e\uff0f\uff1a]/],
  ['M', /[\p{Mn}\p{Me}]/u],
  ['X', /[\xad\u200b-\u200d\u202a-\u202e\u2060-\u2064\ufeff]/],
  ['A', /[\u0600-\u07bf\u0860-\u08ff\ufb50-\ufdff\ufe70-\ufefc]/],
  ['R', /[\u0590-\u085f\u200f\ufb1d-\ufb4f\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u],
  ['L', /[\p{L}\p{Mc}\p{Nd}\p{Nl}\p{Co}\u200e\u0964\u0965\u{1f1e6}-\u{1f1ff}]/u],
];

export const MAY_REORDER =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Embeddings, overrides and isolates. */
export const CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** What is in one has no say in the direction of the text around it. */
export const ISOLATED = /[\u2066-\u2068][^\u2066-\u2069]*\u2069/g;

const [LRE, RLE, PDF, LRO, RLO, LRI, RLI, FSI, PDI] =
  '\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069';
const ISOLATES = [LRI, RLI, FSI];
const DEEPEST = 125;
const MOST_OPEN_BRACKETS = 63;
/** How far into an isolate its first letter is looked for. */
const LOOKAHEAD = 200;
const BRACKETS = '()[]{}⟨⟩〈〉《》「」『』【】〔〕（）［］｛｝';

/** Characters at one level of embedding, whose classes are resolved together. */
interface Sequence {
  readonly level: number;
  readonly indices: number[];
  /** The levels of the characters around it. */
  readonly before: number;
  after: number;
}

interface Embedding {
  readonly level: number;
  readonly override?: string | undefined;
  /** For an isolate, the sequence that goes on after it. */
  readonly interrupted?: Sequence | undefined;
}

const classOf = (character: string): string =>
  CLASSES.find(([, pattern]) => pattern.test(character))?.[0] ?? 'n';
const directionOf = (level: number): string => (level % 2 ? 'R' : 'L');
/** Between neutrals, a number counts as right-to-left. */
const strengthOf = (type: string): string => (type === 'E' || type === 'D' ? 'R' : type);

/** The level of each code unit of a paragraph. Odd ones run from right to left. */
export function levelsOf(paragraph: string, base: number): number[] {
  const characters = [...paragraph];
  const classes = characters.map(classOf);
  const levels: (number | undefined)[] = [];
  for (const { level, indices, before, after } of sequencesOf(characters, classes, base)) {
    const [first, last] = [before, after].map((other) => directionOf(Math.max(level, other)));
    const types = [...resolveWeak(first + indices.map((index) => classes[index]).join('')), last];
    resolveBrackets(types, ['', ...indices.map((index) => characters[index])], directionOf(level));
    const resolved = resolveNeutrals(types.join(''), directionOf(level));
    // I1 and I2.
    indices.forEach((index, at) => {
      const type = resolved[at + 1];
      levels[index] = level + (type === directionOf(level) ? 0 : level % 2 || type === 'R' ? 1 : 2);
    });
  }
  let level = base;
  return characters.flatMap((character, index) => {
    level = levels[index] ?? level;
    return character.length > 1 ? [level, level] : level;
  });
}

/** X1 to X10. It writes overrides into `classes`. */
function sequencesOf(characters: string[], classes: string[], base: number): Sequence[] {
  const sequences: Sequence[] = [];
  const stack: Embedding[] = [{ level: base }];
  let isolates = 0;
  let current: Sequence | undefined;
  const push = (rightToLeft: boolean, rest: Omit<Embedding, 'level'>) => {
    const { level } = stack[stack.length - 1];
    stack.push({ ...rest, level: Math.min(DEEPEST, rightToLeft ? (level + 1) | 1 : (level + 2) & ~1) });
  };
  characters.forEach((character, index) => {
    if (character === LRE || character === RLE) push(character === RLE, {});
    else if (character === LRO || character === RLO)
      push(character === RLO, { override: character === RLO ? 'R' : 'L' });
    else if (character === PDF && stack.length > 1 && !stack[stack.length - 1].interrupted) stack.pop();
    else if (character === PDI && isolates > 0) {
      isolates--;
      do current = stack.pop()?.interrupted;
      while (!current);
    }
    if (classes[index] === 'X') return;
    const { level, override } = stack[stack.length - 1];
    classes[index] = override ?? classes[index];
    if (current?.level !== level) {
      if (current && !ISOLATES.includes(characters[current.indices.at(-1) as number])) current.after = level;
      current = { level, indices: [], before: current?.level ?? base, after: base };
      sequences.push(current);
    }
    current.indices.push(index);
    if (!ISOLATES.includes(character)) return;
    isolates++;
    const rightToLeft = character === FSI ? startsRightToLeft(characters, classes, index) : character === RLI;
    push(rightToLeft, { interrupted: current });
  });
  return sequences;
}

/** P2 and P3, for the isolate that opens at `start`. */
function startsRightToLeft(characters: string[], classes: string[], start: number): boolean {
  const end = Math.min(characters.length, start + LOOKAHEAD);
  for (let index = start + 1, depth = 0; index < end && depth >= 0; index++) {
    if (characters[index] === PDI) depth--;
    else if (ISOLATES.includes(characters[index])) depth++;
    else if (depth === 0 && 'LRA'.includes(classes[index])) return classes[index] !== 'L';
  }
  return false;
}

/** W1 to W7. */
function resolveWeak(types: string): string {
  return types
    .replace(/[^M]M+/g, (marked) => marked[0].repeat(marked.length))
    .replace(/A[^LRA]*/g, (arabic) => `R${arabic.slice(1).replaceAll('E', 'D')}`)
    .replace(/(?<=E)[+,](?=E)/g, 'E')
    .replace(/(?<=D),(?=D)/g, 'D')
    .replace(/[$E]+/g, (amount) => (amount.includes('E') ? 'E'.repeat(amount.length) : amount))
    .replace(/[+$,]/g, 'n')
    .replace(/L[^LR]*/g, (latin) => latin.replaceAll('E', 'L'));
}

/** N0: both brackets of a pair take one direction. */
function resolveBrackets(types: string[], characters: string[], embedding: string): void {
  const open: number[] = [];
  const pairs: [number, number][] = [];
  for (let at = 1; at < characters.length && open.length <= MOST_OPEN_BRACKETS; at++) {
    const kind = types[at] === 'n' ? BRACKETS.indexOf(characters[at]) : -1;
    if (kind % 2 === 0) open.push(at);
    else if (kind > 0) {
      const depth = open.map((index) => characters[index]).lastIndexOf(BRACKETS[kind - 1]);
      if (depth >= 0) pairs.push([open.splice(depth)[0], at]);
    }
  }
  for (const [start, end] of pairs.sort((a, b) => a[0] - b[0])) {
    const inside = types.slice(start, end).map(strengthOf);
    if (inside.every((type) => type === 'n')) continue;
    let before = start - 1;
    while (types[before] === 'n') before--;
    types[start] = types[end] = inside.includes(embedding) ? embedding : strengthOf(types[before]);
  }
}

/** N1 and N2. */
function resolveNeutrals(types: string, embedding: string): string {
  return types.replace(/n+/g, ({ length }, at: number) => {
    const before = strengthOf(types[at - 1]);
    return (before === strengthOf(types[at + length]) ? before : embedding).repeat(length);
  });
}

/** L2: puts the runs of a line in their order from left to right. */
export function reorder<Run extends { readonly level: number }>(runs: Run[]): void {
  for (let level = runs.reduce((most, run) => Math.max(most, run.level), 0); level > 0; level--) {
    for (let start = 0; start < runs.length; start++) {
      let end = start;
      while (end < runs.length && runs[end].level >= level) end++;
      for (let a = start, b = end - 1; a < b; a++, b--) [runs[a], runs[b]] = [runs[b], runs[a]];
      start = end;
    }
  }
}

const MIRRORED = `${BRACKETS}<>«»‹›≤≥`;

/** L4: what a character looks like in right-to-left text. */
export function mirrored(character: string): string {
  const at = MIRRORED.indexOf(character);
  return at < 0 ? character : MIRRORED[at ^ 1];
}

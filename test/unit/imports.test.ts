import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync } from 'rolldown/utils';
import { expect, test } from 'vitest';

/** A file may import from its own layer and from those before it. The last holds the entry points. */
const WORKER_LAYERS = [
  'registry',
  'assets',
  'scene',
  'render',
  'host',
  'features',
  'api',
  'entries',
  'parts',
  '',
];
/** The declaration of a feature names a type of each layer. */
const SEAM = 'worker/registry/feature.ts';

const files = readdirSync('src', { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.ts') && !name.includes('assembly'));

const imports = files.flatMap((from) =>
  parseSync(from, readFileSync(`src/${from}`, 'utf8'))
    .program.body.filter(({ source }) => source?.value.startsWith('.'))
    .map(({ source, importKind, exportKind }) => ({
      from,
      to: posix.join(posix.dirname(from), source.value).replace(/\.js$/, '.ts'),
      atRunTime: (importKind ?? exportKind) !== 'type',
    })),
);

function goesUp({ from, to }) {
  const [[thread, ...path], [otherThread, ...otherPath]] = [from, to].map((name) => name.split('/'));
  if (thread !== otherThread) return otherThread !== 'shared';
  const layerOf = ([folder, ...rest]) => WORKER_LAYERS.indexOf(rest.length > 0 ? folder : '');
  return thread === 'worker' && !(layerOf(otherPath) >= 0 && layerOf(otherPath) <= layerOf(path));
}

function filesInCircles(edges) {
  const reaches = (start) => {
    const reached = new Set([start]);
    for (const file of reached) {
      for (const { from, to } of edges) {
        if (from !== file) continue;
        if (to === start) return true;
        reached.add(to);
      }
    }
    return false;
  };
  return [...new Set(edges.map(({ from }) => from))].filter(reaches);
}

test('no import goes up a layer or across to the other thread', () => {
  expect(imports.length).toBeGreaterThan(500);
  expect(goesUp({ from: 'worker/scene/node.ts', to: 'worker/render/pen.ts' })).toBe(true);
  expect(imports.filter((each) => goesUp(each) && (each.atRunTime || each.from !== SEAM))).toEqual([]);
});

test('no file is in a circle of imports at run time', () => {
  const atRunTime = imports.filter((each) => each.atRunTime);
  expect(filesInCircles(atRunTime)).toEqual([]);
  const [{ from, to }] = atRunTime;
  expect(filesInCircles([...atRunTime, { from: to, to: from }])).toContain(from);
});

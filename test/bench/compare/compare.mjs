import { Bench } from '../harness/bench.mjs';
import { THIS_BUILD } from '../harness/bundle.mjs';
import { saveFile } from '../harness/results.mjs';
import { MEASURES } from '../measures/index.mjs';
import { comparisonSummary, comparisonTable } from '../report/comparison.mjs';
import { judged } from '../report/tables.mjs';
import { takeTurns } from './turns.mjs';
import { verdict } from './verdict.mjs';

/** Who goes first in each pass. A second pass has fresh pages, whose code may be compiled differently. */
const PASSES = [
  ['other', 'own'],
  ['own', 'other'],
];

/** One entry for each figure, with all its samples from the `other` build and from our `own`. */
function pool(runs) {
  const pooled = new Map();
  for (const { side, figures = [], targets } of runs) {
    for (const { samples, ...figure } of [...figures, ...judged(targets).map((target) => target.figure)]) {
      if (!pooled.has(figure.name)) pooled.set(figure.name, { ...figure, other: [], own: [] });
      pooled.get(figure.name)[side].push(...samples);
    }
  }
  return [...pooled.values()].filter(({ other, own }) => other.length && own.length);
}

async function compareMeasure(measure, passes) {
  const runs = [];
  for (const pass of measure.steady ? passes.slice(0, 1) : passes) {
    const tasks = pass.map(({ side, bench }) => async (giveWay) => ({
      side,
      ...(await bench.run(measure, giveWay)),
    }));
    runs.push(...(await takeTurns(tasks)));
  }
  const failed = runs.find(({ fault }) => fault);
  return {
    figures: pool(runs).map((figure) => ({ ...figure, verdict: verdict(figure) })),
    skipped: runs.find(({ skipped }) => skipped)?.skipped,
    fault: failed && `in ${failed.side === 'own' ? 'this' : 'the other'} build, ${failed.fault}`,
  };
}

/** Runs the named measures on this checkout's build and on the `other`, and prints how they differ. */
export async function compareBuilds(names, settings, browsers, other) {
  const builds = { other, own: THIS_BUILD };
  const passes = PASSES.slice(0, settings.quick ? 1 : undefined).map((sides) =>
    sides.map((side) => ({ side, bench: new Bench(settings, browsers, builds[side]) })),
  );
  const results = [];
  console.log(`This checkout against ${other.label}`);
  try {
    for (const name of names) {
      console.log(`\n${MEASURES[name].title} [${name}]`);
      const began = performance.now();
      const result = { name, ...(await compareMeasure(MEASURES[name], passes)) };
      console.log(`${comparisonTable(result)}\n${Math.round((performance.now() - began) / 1000)} s`);
      results.push(result);
      await saveFile('comparison.json', JSON.stringify({ against: other.label, results }, null, 2));
    }
  } finally {
    await Promise.all(passes.flat().map(({ bench }) => bench.close()));
  }
  console.log(`\n${comparisonSummary(results)}`);
  if (settings.quick) console.log('\nWith --quick there are too few samples to tell a change from noise.');
  return results;
}

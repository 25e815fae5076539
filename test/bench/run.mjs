// The benchmark. docs/performance.md has its method and its options.
import { parseArgs } from 'node:util';
import { findBuild } from './compare/builds.mjs';
import { compareBuilds } from './compare/compare.mjs';
import { Bench } from './harness/bench.mjs';
import { Browsers } from './harness/browsers.mjs';
import { describeMachine } from './harness/machine.mjs';
import { loadResult, saveResult } from './harness/results.mjs';
import { MEASURES } from './measures/index.mjs';
import { writeDocs } from './report/docs.mjs';
import { resultTable, targetTable } from './report/tables.mjs';

const ALL = Object.keys(MEASURES);

function refuse(reason) {
  console.error(
    `${reason}\n\nOptions: --only a,b  --engines a,b  --quick  --profile  --write  --against ref`,
  );
  console.error(`Measures: ${ALL.join(', ')}`);
  process.exit(2);
}

function readSettings() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const options = { only: text, engines: text, quick: flag, profile: flag, write: flag, against: text };
  try {
    const { values } = parseArgs({ options });
    return { ...values, only: values.only?.split(','), engines: values.engines?.split(',') };
  } catch (error) {
    refuse(error.message);
  }
}

async function measure(names, settings, browsers) {
  const bench = new Bench(settings, browsers);
  const results = [];
  try {
    const shared = { run: Date.now(), rough, machine: await describeMachine(await bench.browser()) };
    for (const name of names) {
      const { title } = MEASURES[name];
      console.log(`\n${title} [${name}]`);
      const began = performance.now();
      const result = { name, title, ...shared, ...(await bench.run(MEASURES[name])) };
      result.seconds = Math.round((performance.now() - began) / 1000);
      console.log(`${resultTable(result, true)}\n${result.seconds} s`);
      await saveResult(result);
      results.push(result);
    }
  } finally {
    await bench.close();
  }
  console.log(`\n${targetTable(results, true)}`);
  return results;
}

const settings = readSettings();
const rough = Boolean(settings.quick || settings.engines || settings.profile);
const unknown = settings.only?.find((start) => !ALL.some((name) => name.startsWith(start)));
if (unknown) refuse(`There is no measure "${unknown}".`);
if (settings.write && rough)
  refuse('--write takes whole measures: leave out --quick, --engines and --profile.');
if (settings.against === '') refuse('--against takes a git ref or the folder of a built checkout.');
if (settings.against && (settings.write || settings.profile))
  refuse('--against goes with neither --write nor --profile.');
const names = ALL.filter((name) => settings.only?.some((start) => name.startsWith(start)) ?? true);
const other = settings.against && (await findBuild(settings.against).catch(({ message }) => refuse(message)));

const browsers = new Browsers();
try {
  const results = await (other
    ? compareBuilds(names, settings, browsers, other)
    : measure(names, settings, browsers));
  if (results.some(({ fault }) => fault)) process.exitCode = 1;
} finally {
  await browsers.close();
}

if (settings.write) {
  // With --only, the other measures keep the figures of their last whole run.
  const saved = await Promise.all(ALL.map(loadResult));
  const missing = ALL.filter((_, i) => !saved[i] || saved[i].rough);
  if (missing.length) refuse(`Nothing was written, since these have no whole run yet: ${missing.join(',')}.`);
  await writeDocs(saved);
}

// The benchmark. docs/performance.md has its method and its options.
import { parseArgs } from 'node:util';
import { Bench } from './harness/bench.mjs';
import { describeMachine } from './harness/machine.mjs';
import { loadResult, saveResult } from './harness/results.mjs';
import { Skip } from './harness/skip.mjs';
import { MEASURES } from './measures/index.mjs';
import { writeDocs } from './report/docs.mjs';
import { resultTable, targetTable } from './report/tables.mjs';

const ALL = Object.keys(MEASURES);

function refuse(reason) {
  console.error(`${reason}\n\nOptions: --only a,b  --engines a,b  --quick  --profile  --write`);
  console.error(`Measures: ${ALL.join(', ')}`);
  process.exit(2);
}

function readSettings() {
  const [list, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const options = { only: list, engines: list, quick: flag, profile: flag, write: flag };
  try {
    const { values } = parseArgs({ options });
    return { ...values, only: values.only?.split(','), engines: values.engines?.split(',') };
  } catch (error) {
    refuse(error.message);
  }
}

async function runMeasure(bench, name) {
  try {
    return await MEASURES[name].run(bench);
  } catch (error) {
    if (error instanceof Skip) return { skipped: error.message };
    console.error(error);
    return { fault: error.message.split('\n')[0] };
  } finally {
    await bench.closePages();
  }
}

const settings = readSettings();
const rough = Boolean(settings.quick || settings.engines || settings.profile);
const unknown = settings.only?.find((start) => !ALL.some((name) => name.startsWith(start)));
if (unknown) refuse(`There is no measure "${unknown}".`);
if (settings.write && rough)
  refuse('--write takes whole measures: leave out --quick, --engines and --profile.');
const names = ALL.filter((name) => settings.only?.some((start) => name.startsWith(start)) ?? true);

const bench = new Bench(settings);
const results = [];
try {
  const shared = { run: Date.now(), rough, machine: await describeMachine(await bench.browser()) };
  for (const name of names) {
    const { title } = MEASURES[name];
    console.log(`\n${title} [${name}]`);
    const began = performance.now();
    const result = { name, title, ...shared, ...(await runMeasure(bench, name)) };
    result.seconds = Math.round((performance.now() - began) / 1000);
    console.log(`${resultTable(result, true)}\n${result.seconds} s`);
    await saveResult(result);
    results.push(result);
  }
} finally {
  await bench.close();
}
console.log(`\n${targetTable(results, true)}`);
if (results.some(({ fault }) => fault)) process.exitCode = 1;

if (settings.write) {
  // With --only, the other measures keep the figures of their last whole run.
  const saved = await Promise.all(ALL.map(loadResult));
  const missing = ALL.filter((_, i) => !saved[i] || saved[i].rough);
  if (missing.length) refuse(`Nothing was written, since these have no whole run yet: ${missing.join(',')}.`);
  await writeDocs(saved);
}

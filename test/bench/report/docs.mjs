import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repoRoot } from '../../browser/support/server.mjs';
import { drawChart } from './chart.mjs';
import { resultTable, targetTable } from './tables.mjs';

const RESULTS = /(<!-- results: .* -->\n)[\s\S]*(<!-- end of results -->)/;

function describeRun(results) {
  const { date, hardware, versions, glRenderer, hasGpu } = results[0].machine;
  const runs = new Set(results.map(({ run }) => run)).size;
  const minutes = Math.round(results.reduce((sum, { seconds }) => sum + seconds, 0) / 60);
  return [
    `Measured on ${date}, in ${minutes} minutes, by \`npm run bench -- --write\`: ${hardware}. ${versions.join(', ')}.`,
    runs > 1 && `The tables come from ${runs} runs; the figures within each come from one.`,
    hasGpu
      ? `GPU speed was measured, on ${glRenderer}.`
      : '**GPU speed was not measured.** This machine has no GPU: WebGL was emulated on the processor for every ' +
        'engine, and `auto` means our software renderer. The frame times say nothing about a machine with a GPU.',
  ];
}

/** Replaces the results in docs/benchmark-results.md, and their chart. */
export async function writeDocs(results) {
  const scenes = results.map(({ chart }) => chart).filter(Boolean);
  const parts = [
    ...describeRun(results),
    scenes.length && '![Frame time of spritethread and of the best peer, for each scene](performance.svg)',
    '### Targets',
    targetTable(results),
    'In the tables below, a figure is a median, with the least and the greatest sample in brackets; ' +
      'a figure without them is one sample.',
    ...results.flatMap((result) => [`### ${result.title}`, resultTable(result)]),
  ];
  const page = join(repoRoot, 'docs/benchmark-results.md');
  const text = await readFile(page, 'utf8');
  if (!RESULTS.test(text)) throw new Error(`${page} has lost the comments that enclose its results.`);
  const body = parts.filter(Boolean).join('\n\n');
  await writeFile(
    page,
    text.replace(RESULTS, (_, start, end) => `${start}\n${body}\n\n${end}`),
  );
  if (scenes.length) await writeFile(join(repoRoot, 'docs/performance.svg'), drawChart(scenes));
}

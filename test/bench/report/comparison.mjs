import { SAME } from '../compare/verdict.mjs';
import { figure, ratio, spread } from '../harness/statistics.mjs';
import { resultTable, table } from './tables.mjs';

const COLUMNS = ['figure', 'better is', 'other build', 'this build', 'this ÷ other', 'verdict'];

function row({ name, better, other, own, verdict }) {
  const quotient = ratio(own, other);
  return [
    name,
    better,
    spread(other),
    spread(own),
    Number.isFinite(quotient) ? figure(quotient) : '',
    verdict,
  ];
}

export const comparisonTable = ({ figures, skipped, fault }) =>
  resultTable({ columns: COLUMNS, rows: figures.length && figures.map(row), skipped, fault }, true);

/** The figures that changed, a count of each verdict, and the measures that were not compared in full. */
export function comparisonSummary(results) {
  const figures = results.flatMap(({ name, figures }) =>
    figures.map((entry) => ({ ...entry, measure: name })),
  );
  const judgedAs = (wanted) => figures.filter(({ verdict }) => verdict === wanted);
  const changed = ['worse', 'better'].flatMap(judgedAs).map((entry) => [entry.measure, ...row(entry)]);
  return [
    changed.length && table(['measure', ...COLUMNS], changed, true),
    `${['better', SAME, 'worse'].map((verdict) => `${judgedAs(verdict).length} ${verdict}`).join(', ')}.`,
    ...results.map(({ name, skipped, fault }) =>
      fault ? `${name} **failed**.` : skipped && `${name} was skipped.`,
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

const targetRow = ({ name, goal, result, met }) => [name, goal, result, met ? 'met' : '**missed**'];

/** Targets whose other side was not run have no value. */
export const judged = (targets = []) => targets.filter(({ value }) => Number.isFinite(value));

/** A Markdown table, padded so that it reads in a terminal too. */
export function table(columns, rows, padded) {
  const widths = columns.map((_, i) =>
    padded ? Math.max(...[columns, ...rows].map((row) => row[i].length)) : 0,
  );
  const line = (cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return [columns, widths.map((width) => '-'.repeat(Math.max(3, width))), ...rows].map(line).join('\n');
}

export function resultTable({ columns, rows, skipped, fault }, padded) {
  const parts = [
    rows && table(columns, rows, padded),
    skipped && `Skipped: ${skipped}.`,
    fault && `**Failed:** ${fault}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

/** Every target of these results. One that should have been judged and was not gets a row that says so. */
export function targetTable(results, padded) {
  const rows = results.flatMap(({ title, targets, skipped, fault }) => [
    ...judged(targets).map(targetRow),
    ...(skipped || fault ? [[title, '', '', skipped ? 'skipped' : '**failed**']] : []),
  ]);
  return rows.length ? table(['measure', 'target', 'result', ''], rows, padded) : '';
}

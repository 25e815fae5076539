import { figure } from '../harness/statistics.mjs';

const WIDTH = 860;
const LEFT = 240;
const LONGEST_BAR = 380;
const TOP = 52;
const ROW = 48;
const BAR = 16;

/** An SVG of each scene's frame time, ours above the best peer's, on one linear scale. */
export function drawChart(scenes) {
  const scale = LONGEST_BAR / Math.max(...scenes.flatMap(({ ours, peer }) => [ours, peer]));
  const height = TOP + ROW * scenes.length;
  const bar = (y, ms, colour, label) => [
    `<rect x="${LEFT}" y="${y}" width="${(ms * scale).toFixed(1)}" height="${BAR}" fill="${colour}"/>`,
    `<text x="${(LEFT + ms * scale + 6).toFixed(1)}" y="${y + 12}">${figure(ms)} ms, ${label}</text>`,
  ];
  const rows = scenes.flatMap(({ title, ours, peer, peerName }, i) => {
    const y = TOP + ROW * i;
    return [
      `<text x="${LEFT - 10}" y="${y + BAR + 5}" text-anchor="end">${title}</text>`,
      ...bar(y, ours, '#1f6feb', 'spritethread'),
      ...bar(y + BAR + 2, peer, '#9aa4b0', peerName),
    ];
  });
  const heading = 'Median frame time against the best peer for each scene (shorter is better)';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${heading}</title>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    `<text x="16" y="28" font-size="16" font-weight="bold">${heading}</text>`,
    ...rows,
    '</svg>\n',
  ].join('\n');
}

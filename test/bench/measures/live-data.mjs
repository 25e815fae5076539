import { onScreen } from '../harness/on-screen.mjs';
import { Skip } from '../harness/skip.mjs';
import { atLeast, interleave, ratio, spread } from '../harness/statistics.mjs';
import { ROWS } from '../page/live-rows.js';

const SPELLS = [
  { name: 'idle', blocks: false },
  { name: 'blocked', blocks: true },
];

export const liveData = (name) => ({
  title: `${name}: frames in 2 s that show new data from another worker, for ${ROWS} rows`,

  async run(bench) {
    if (bench.comparing) throw new Skip('it measures this build alone');
    const raw = {};
    await onScreen(name, 'live-data.js', async (framesShown) => {
      // The browser is still busy with its own start.
      await framesShown(true, false);
      const count = (isDirect, rounds) =>
        interleave(SPELLS, rounds, ({ blocks }) => framesShown(isDirect, blocks));
      raw['through connect()'] = await count(true, bench.quick ? 1 : 5);
      raw['relayed by the page'] = await count(false, 1);
    });
    const { idle, blocked } = raw['through connect()'];
    return {
      raw,
      columns: ['', 'page idle', 'page blocked'],
      rows: Object.entries(raw).map(([way, counts]) => [way, spread(counts.idle), spread(counts.blocked)]),
      figures: [],
      targets: [
        atLeast(
          `${name}: frames that show another worker's new data with the page blocked, against idle`,
          100 * ratio(blocked, idle),
          95,
          '%',
        ),
      ],
    };
  },
});

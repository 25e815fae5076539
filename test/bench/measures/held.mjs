import { atLeast, figure, interleave, median, merit, spread } from '../harness/statistics.mjs';
import { survey } from '../harness/survey.mjs';
import { FRAME_MS } from '../page/motion.js';
import { SCENES } from '../scenes.mjs';

const MOST = 1_000_000;
const FEWEST = 10;
const PRECISION = 1.08;
/** 57 frames a second: a count of frames in so short a time is off by one or two at a true 60. */
const SLOWEST_FRAME_MS = FRAME_MS / 0.95;
const PEERS_TRIED = 5;

async function holds(subject, count) {
  await subject.engine('populate', count);
  await subject.frameTime(150);
  return (await subject.frameTime(750)) <= SLOWEST_FRAME_MS;
}

/** The most sprites held: strides away from `guess` until the answer is enclosed, then bisects. */
async function search(subject, guess, stride) {
  let held = 0;
  let dropped = Infinity;
  for (let next = guess; dropped / held > PRECISION && held < MOST && dropped > FEWEST; stride **= 1.3) {
    const count = Math.round(Math.min(MOST, Math.max(FEWEST, next)));
    if (count === held || count === dropped) break;
    if (await holds(subject, count)) held = count;
    else dropped = count;
    if (dropped === Infinity) next = held * stride;
    else next = held ? Math.sqrt(held * dropped) : dropped / stride;
  }
  return held;
}

/** What each mode last held in each scene, from which a comparison's second pass starts. */
const lastCounts = new Map();

/** Searches each mode in turn, but only one try is spent on a mode that cannot hold the leader's count. */
async function findLeader(bench, scene, entries, beaten) {
  let leader;
  for (const { mode, samples } of entries) {
    const subject = await bench.open(mode, { ...scene, count: MOST }, { count: null });
    if (leader?.count && !(await holds(subject, leader.count))) {
      beaten[mode.name] = `under ${figure(leader.count)}`;
      continue;
    }
    const guess = leader?.count ? leader.count * 1.15 : (scene.count * FRAME_MS) / median(samples);
    const key = `${scene.title}: ${mode.name}`;
    const last = lastCounts.get(key);
    const count = await search(subject, last || guess, last || leader ? 1.15 : 1.3);
    lastCounts.set(key, count);
    const found = { name: mode.name, subject, count };
    const [winner, loser] = !leader || count > leader.count ? [found, leader] : [leader, found];
    if (loser) beaten[loser.name] = figure(loser.count);
    leader = winner;
  }
  return leader;
}

/** The measure for one of the scenes, which must hold `factor` times the best peer's sprites. */
export const held = (name, what, factor) => ({
  title: `${what} sprites held at 60 fps`,

  async run(bench) {
    const drawn = (await survey(bench, name)).filter(({ samples }) => samples);
    const own = drawn.filter(
      ({ mode }) => mode.ours && (bench.settings.engines || mode.options.renderer === 'auto'),
    );
    const peers = drawn.filter(({ mode }) => !mode.ours).slice(0, bench.quick ? 1 : PEERS_TRIED);
    // A comparison needs a count for each of our modes, so each is a side by itself.
    const sides = bench.comparing ? own.map((entry) => [entry]) : [own, peers];
    const beaten = {};
    const found = [];
    for (const side of sides) found.push(await findLeader(bench, SCENES[name], side, beaten));
    const leaders = found.filter(Boolean);
    const repeats = bench.quick || bench.comparing ? 0 : 2;
    const counts = await interleave(leaders, repeats, ({ subject, count }) => search(subject, count, 1.07));
    for (const leader of leaders) counts[leader.name].unshift(leader.count);

    const [ours, peer] = bench.comparing ? [] : found;
    const gain = ours && peer ? median(counts[ours.name]) / median(counts[peer.name]) : NaN;
    if (gain === Infinity) throw new Error('no peer held 60 fps at any count, so this machine is too busy');
    return {
      raw: { counts, beaten },
      columns: ['', 'sprites'],
      rows: [
        ...leaders.map((leader) => [leader.name, spread(counts[leader.name])]),
        ...Object.entries(beaten),
      ],
      // Each build's search may be off by its precision.
      figures: leaders.map(({ name, count }) =>
        merit(`${name}, sprites`, counts[name], count * (PRECISION ** 2 - 1)),
      ),
      targets: [atLeast(`${what} sprites held at 60 fps, against the best peer`, gain, factor)],
    };
  },
});

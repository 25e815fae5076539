import { MODES } from '../modes.mjs';
import { SCENES } from '../scenes.mjs';
import { CHECKED_FRAME, pictureCheck } from './picture-check.mjs';
import { saveFile } from './results.mjs';
import { interleave, median } from './statistics.mjs';

/** The targets depend on these, so they are sampled in every round, however they rank. */
const ALWAYS_SAMPLED = ['spritethread-auto', 'spritethread-auto-batch', 'spritethread-canvas2d'];
const SAMPLE_MS = 400;
const CONTENDING_PEERS = 3;
/** A frame this long is a fair sample by itself, and a loop of them would take most of the run. */
const CRAWL_MS = 300;

async function firstLook(bench, name, mode, check) {
  const subject = await bench.open(mode, SCENES[name], { browser: await bench.browser('unpaced') });
  await subject.driver('steps', CHECKED_FRAME - 1);
  const { elapsed } = await subject.driver('steps', 1);
  const screenshot = await subject.page.screenshot();
  const picture = check(screenshot);
  if (picture.fault) {
    await saveFile(`wrong-${name}-${mode.name}.png`, screenshot);
    return { picture, leftOut: picture.fault };
  }
  return { subject, picture, samples: [elapsed > CRAWL_MS ? elapsed : await subject.frameTime(SAMPLE_MS)] };
}

const byFrameTime = (a, b) => median(a.samples) - median(b.samples);

/** For each scene surveyed so far, its peers' frame times as multiples of the best one's, by name. */
const standings = [];

/** Once the scenes of every kind of motion and size have been seen, no more time goes to a hopeless peer. */
function outclassed({ name }) {
  const lags = standings.map((lagOf) => lagOf.get(name)).filter(Boolean);
  const hopeless = standings.length >= 4 && lags.length > 0 && lags.every((lag) => lag > 3);
  return hopeless && 'over 3 times slower than the best peer in every earlier scene';
}

async function runSurvey(bench, name) {
  const scene = SCENES[name];
  const check = pictureCheck(scene);
  const entries = [];
  for (const mode of bench.chosen(MODES)) {
    if (mode.onlyOnBusyPage && !scene.pageLoad) continue;
    const leftOut = mode.leftOut?.(scene) || outclassed(mode);
    entries.push({ mode, ...(leftOut ? { leftOut } : await firstLook(bench, name, mode, check)) });
  }

  const drawn = entries.filter(({ samples }) => samples).sort(byFrameTime);
  const peers = drawn.filter(({ mode }) => !mode.ours);
  standings.push(new Map(peers.map(({ mode, samples }) => [mode.name, samples[0] / peers[0].samples[0]])));
  const leading = peers.slice(0, CONTENDING_PEERS);
  const contenders = drawn.filter(
    (entry) => bench.settings.engines || leading.includes(entry) || ALWAYS_SAMPLED.includes(entry.mode.name),
  );
  const subjects = contenders.map(({ subject }) => subject);
  // The first look has served them as a warm-up.
  const samples = await interleave(subjects, bench.rounds, (subject) => subject.frameTime(SAMPLE_MS));
  for (const entry of contenders) entry.samples = samples[entry.mode.name];
  await bench.closePages();

  const ranked = [...drawn.sort(byFrameTime), ...entries.filter(({ leftOut }) => leftOut)];
  return ranked.map(({ subject, ...entry }) => entry);
}

const surveys = new Map();

/**
 * Checks every mode's picture of a scene and times its frames, once in a run.
 * Gives `{ mode, picture, samples }` for each, fastest first, and then `{ mode, leftOut }` for the rest.
 */
export function survey(bench, name) {
  if (!surveys.has(name)) surveys.set(name, runSurvey(bench, name));
  return surveys.get(name);
}

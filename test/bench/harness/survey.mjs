import { setTimeout as sleep } from 'node:timers/promises';
import { MODES } from '../modes.mjs';
import { SCENES } from '../scenes.mjs';
import { CHECKED_FRAME, pictureCheck } from './picture-check.mjs';
import { saveFile } from './results.mjs';
import { interleave, median } from './statistics.mjs';

/** The targets depend on these, so they are sampled in every round, however they rank. */
const ALWAYS_SAMPLED = ['spritethread-auto', 'spritethread-auto-batch', 'spritethread-canvas2d'];
const CONTENDING_PEERS = 3;
/** A frame this long is a fair sample by itself, and a loop of them would take most of the run. */
const CRAWL_MS = 300;

/** A comparison samples every mode in every round, for two builds, so its samples are shorter. */
const frameTime = (bench, subject) => subject.frameTime(bench.comparing ? 200 : 400);

const checks = new Map();

async function checkPicture(name, subject) {
  if (!checks.has(name)) checks.set(name, pictureCheck(SCENES[name]));
  const screenshot = await subject.page.screenshot();
  return { screenshot, picture: checks.get(name)(screenshot) };
}

async function firstLook(bench, name, mode) {
  const subject = await bench.open(mode, SCENES[name], { browser: await bench.browser('unpaced') });
  await subject.driver('steps', CHECKED_FRAME - 1);
  const { elapsed } = await subject.driver('steps', 1);
  let { screenshot, picture } = await checkPicture(name, subject);
  if (picture.fault) {
    // A worker's frame can reach the screen after the screenshot, which then shows the frame before.
    await sleep(500);
    ({ screenshot, picture } = await checkPicture(name, subject));
  }
  if (picture.fault) {
    await saveFile(`wrong-${name}-${mode.name}.png`, screenshot);
    return { picture, leftOut: picture.fault };
  }
  return { subject, picture, samples: [elapsed > CRAWL_MS ? elapsed : await frameTime(bench, subject)] };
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
  const entries = [];
  for (const mode of bench.chosen(MODES)) {
    if (mode.onlyOnBusyPage && !scene.pageLoad) continue;
    const leftOut = mode.leftOut?.(scene) || outclassed(mode);
    entries.push({ mode, ...(leftOut ? { leftOut } : await firstLook(bench, name, mode)) });
  }

  const drawn = entries.filter(({ samples }) => samples).sort(byFrameTime);
  const peers = drawn.filter(({ mode }) => !mode.ours);
  standings.push(new Map(peers.map(({ mode, samples }) => [mode.name, samples[0] / peers[0].samples[0]])));
  const leading = peers.slice(0, CONTENDING_PEERS);
  const everyMode = bench.comparing || bench.settings.engines;
  const contenders = drawn.filter(
    (entry) => everyMode || leading.includes(entry) || ALWAYS_SAMPLED.includes(entry.mode.name),
  );
  const subjects = contenders.map(({ subject }) => subject);
  // The first look has served them as a warm-up.
  const samples = await interleave(subjects, bench.rounds, (subject) => frameTime(bench, subject));
  for (const entry of contenders) entry.samples = samples[entry.mode.name];
  await bench.closePages();

  const ranked = [...drawn.sort(byFrameTime), ...entries.filter(({ leftOut }) => leftOut)];
  return ranked.map(({ subject, ...entry }) => entry);
}

const surveysOf = new WeakMap();

/**
 * Checks every mode's picture of a scene and times its frames, once for each bench.
 * Gives `{ mode, picture, samples }` for each, fastest first, and then `{ mode, leftOut }` for the rest.
 */
export function survey(bench, name) {
  if (!surveysOf.has(bench)) surveysOf.set(bench, new Map());
  const surveys = surveysOf.get(bench);
  if (!surveys.has(name)) surveys.set(name, runSurvey(bench, name));
  return surveys.get(name);
}

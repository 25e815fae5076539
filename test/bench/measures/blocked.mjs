import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { chromiumLaunchOptions } from '../../../scripts/browser.mjs';
import { countMoves, SPELL_MS } from '../harness/marker.mjs';
import { startScreen } from '../harness/screen.mjs';
import { atLeast, interleave, median, merit, ratio, spread } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

const MIN_IDLE_RATE = 55;

/** How often the marker moves on the screen while the page does `activity`, which is 'sleep' or 'block'. */
async function framesShown(screen, subject, activity) {
  // The page keeps at it for a little longer on both sides of the count.
  const done = subject.driver(activity, SPELL_MS + 300);
  await sleep(150);
  const frames = await countMoves(screen);
  await done;
  return frames;
}

async function countFrames(bench, screen, browser, engine, rounds) {
  const subject = await bench.open(engine, scene({ count: 1, art: 'marker' }), { browser });
  await subject.engine('start');
  await sleep(500);
  const activities = [{ name: 'sleep' }, { name: 'block' }];
  const counts = await interleave(activities, rounds, ({ name }) => framesShown(screen, subject, name));
  await subject.close();
  return { idle: counts.sleep, blocked: counts.block };
}

export const steady = true;
export const title = 'Frames that reach the screen in 2 s';

export async function run(bench) {
  const screen = await startScreen(1000, 800);
  const raw = {};
  let browser;
  try {
    const env = { ...process.env, DISPLAY: screen.display };
    browser = await chromium.launch({
      ...chromiumLaunchOptions('--ozone-platform=x11'),
      headless: false,
      env,
    });
    for (const engine of bench.chosen([mode('spritethread-auto'), mode('pixi-sprites-canvas')])) {
      raw[engine.name] = await countFrames(
        bench,
        screen,
        browser,
        engine,
        engine.ours && !bench.quick && !bench.comparing ? 3 : 1,
      );
    }
  } finally {
    await browser?.close();
    await screen.close();
  }

  const { idle, blocked } = raw['spritethread-auto'] ?? {};
  const target = atLeast(
    'Frames on screen with the page blocked, against idle',
    100 * ratio(blocked, idle),
    95,
    '%',
  );
  if (idle && median(idle) < (MIN_IDLE_RATE * SPELL_MS) / 1000) {
    target.met = false;
    target.result += `, but under ${MIN_IDLE_RATE} a second when idle`;
  }
  return {
    raw,
    columns: ['', 'page idle', 'page blocked'],
    rows: Object.entries(raw).map(([name, counts]) => [name, spread(counts.idle), spread(counts.blocked)]),
    figures: Object.entries(raw).flatMap(([name, counts]) => [
      merit(`${name}, page idle`, counts.idle),
      merit(`${name}, page blocked`, counts.blocked),
    ]),
    targets: [target],
  };
}

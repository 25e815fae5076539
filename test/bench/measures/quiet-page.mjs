import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, figure, merit } from '../harness/statistics.mjs';
import { mode, pageMode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

export const steady = true;
export const title = 'Script on the page in 2 s, while 1,000 sprites move and nobody listens';

export async function run(bench) {
  const raw = {};
  // PixiJS shows that the meter does see script.
  for (const engine of bench.chosen([pageMode('spritethread'), mode('pixi-particles-canvas')])) {
    const subject = await bench.open(engine, scene({ count: 1000 }));
    if (engine.ours) await subject.engine('tween', 60_000);
    await subject.engine('start');
    await sleep(500);
    const drawn = await subject.engine('counters');
    const before = await subject.pageMetrics();
    await sleep(2000);
    const after = await subject.pageMetrics();
    const frames = (await subject.engine('counters')).frames - drawn.frames;
    if (frames < 2) throw new Error(`${engine.name} did not animate`);
    raw[engine.name] = { frames, script: 1000 * (after.ScriptDuration - before.ScriptDuration) };
    await subject.close();
  }
  return {
    raw,
    columns: ['', 'frames drawn', 'ms of script'],
    rows: Object.entries(raw).map(([name, { frames, script }]) => [name, figure(frames), figure(script)]),
    // The time of script is the target's own figure.
    figures: Object.entries(raw).map(([name, { frames }]) => merit(`${name}, frames drawn`, [frames])),
    targets: [atMost('Script on the page while actions run', raw.spritethread?.script ?? NaN, 0, ' ms')],
  };
}

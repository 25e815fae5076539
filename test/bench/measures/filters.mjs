import { saveFile } from '../harness/results.mjs';
import { atMost, cost, interleave, median, ratio, spread } from '../harness/statistics.mjs';
import { BLUR } from '../page/filter-scenes.js';
import { scene } from '../scenes.mjs';

const ours = (name, groupProps) => ({
  name,
  ours: true,
  adapter: 'spritethread-filters',
  options: { renderer: 'auto', groupProps },
});
const pixi = (name, options = {}) => ({ name, adapter: 'pixi-effects', options });
const KONVA = { name: 'konva', adapter: 'konva-effects', options: {} };
const BLURRED = { filter: `blur(${BLUR}px)` };

/** PixiJS's canvas renderer is left out, since it skips its own blur filter. */
const MODES = {
  blur: [
    ours('spritethread-auto', BLURRED),
    pixi('pixi-webgl'),
    pixi('pixi-webgl-quarter-resolution', { resolution: 0.25 }),
    KONVA,
  ],
  glow: [ours('spritethread-auto'), pixi('pixi-webgl-cached'), KONVA],
  drift: [
    ours('spritethread-cached', { cache: true }),
    ours('spritethread-blurred', BLURRED),
    ours('spritethread-outlined', { filter: 'outline(1px white)' }),
  ],
};
const TITLES = {
  blur: 'A blurred 800×600 group that changes each frame',
  glow: '200 moving sprites with a glow',
  drift: 'A group that only moves',
};

async function frameTimes(bench, effect) {
  const browser = await bench.browser('unpaced');
  const subjects = await bench.openChosen(MODES[effect], scene({ count: 200, effect }), { browser });
  for (const subject of subjects) {
    await subject.driver('steps', 2);
    // No two engines blur alike, so these are for the eye.
    await saveFile(`filters-${effect}-${subject.name}.png`, await subject.page.screenshot());
    await subject.frameTime(300);
  }
  const samples = await interleave(subjects, bench.rounds, (subject) => subject.frameTime(400));
  await bench.closePages();
  return samples;
}

function againstBestPeer(effect, samples) {
  const peers = MODES[effect]
    .filter((mode) => !mode.ours && samples[mode.name])
    .map(({ name }) => samples[name]);
  const [best] = peers.sort((a, b) => median(a) - median(b));
  return atMost(
    `${TITLES[effect]}: frame time against the best peer's`,
    ratio(samples['spritethread-auto'], best),
    0.33,
  );
}

export const title = 'Frame time with filters';

export async function run(bench) {
  const raw = {};
  for (const effect of Object.keys(MODES)) raw[effect] = await frameTimes(bench, effect);
  const lines = Object.entries(raw).flatMap(([effect, samples]) =>
    Object.entries(samples).map(([name, times]) => ({ scene: TITLES[effect], name, times })),
  );
  const againstCache = (name) => ratio(raw.drift[`spritethread-${name}`], raw.drift['spritethread-cached']);
  return {
    raw,
    columns: ['', '', 'ms a frame'],
    rows: lines.map(({ scene, name, times }) => [scene, name, spread(times)]),
    figures: lines.map(({ scene, name, times }) => cost(`${scene}, ${name}, ms a frame`, times)),
    targets: [
      againstBestPeer('blur', raw.blur),
      againstBestPeer('glow', raw.glow),
      atMost(
        'A filtered group that only moves: frame time against a cached one',
        Math.max(againstCache('blurred'), againstCache('outlined')),
        1.2,
      ),
    ],
  };
}

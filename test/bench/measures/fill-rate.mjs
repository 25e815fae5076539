import { interleave, merit, sampleTable } from '../harness/statistics.mjs';
import { mode } from '../modes.mjs';
import { scene } from '../scenes.mjs';

// Opaque 256 px squares, drawn so faint that none hides another, and kept wholly on the stage.
const TILES = { width: 1920, height: 1080, art: 'tiles', count: 100, alpha: 0.25, inset: 182 };
const PIXELS = TILES.count * 256 * 256;
const STAGES = {
  'software: bilinear, blended, moving': scene(TILES),
  'software: bilinear, blended, rotating': scene({ ...TILES, turns: true }),
};

/** Runs in the page, and gives millions of pixels a second. */
function copyRate(pixels) {
  const source = new Uint32Array(pixels).fill(1);
  const target = new Uint32Array(pixels).fill(2);
  const copies = 50;
  const began = performance.now();
  for (let i = 0; i < copies; i++) target.set(source);
  return (copies * pixels) / (performance.now() - began) / 1000;
}

export const title = "The compositor's limit, at 1920×1080";

export async function run(bench) {
  const meters = [];
  let subject;
  for (const [name, stage] of Object.entries(STAGES)) {
    const compositor = await bench.open(mode('spritethread-software'), stage);
    await compositor.scriptTime(5);
    meters.push({ name, rate: async () => PIXELS / (await compositor.scriptTime(8)) / 1000 });
    subject = compositor;
  }
  meters.push({
    name: 'plain memory copy',
    rate: () => subject.page.evaluate(copyRate, TILES.width * TILES.height),
  });
  const raw = await interleave(meters, bench.rounds, ({ rate }) => rate());
  const unit = 'million pixels a second';
  const figures = Object.keys(STAGES).map((name) => merit(`${name}, ${unit}`, raw[name]));
  return { raw, ...sampleTable(unit, raw), figures, targets: [] };
}

import { scriptTimes } from '../harness/script-time.mjs';
import { atMost, ratio, sampleTable } from '../harness/statistics.mjs';
import { scene } from '../scenes.mjs';

const OURS = {
  name: 'spritethread',
  ours: true,
  adapter: 'spritethread-cave',
  options: { renderer: 'auto' },
};
const ARCADE = { name: 'phaser-arcade', adapter: 'phaser-cave', options: { renderer: 'webgl' } };

export const title = 'Script time for 5,000 bodies that bounce through a map, with nothing drawn';

/** By now a body that met nothing would have left the map, and only one that has bounced can be rising. */
async function expectCollisions(subject) {
  const { lost, rising } = await subject.engine('survey');
  // Arcade physics does not sweep, and loses a few more of its bodies in every round.
  if (lost > (subject.mode.ours ? 0 : 0.05) || !(rising > 0.3 && rising < 0.7))
    throw new Error(
      `${subject.name}: ${lost} of the bodies are in rock or outside, and ${rising} are rising`,
    );
}

export async function run(bench) {
  const subjects = await bench.openChosen([OURS, ARCADE], scene({ art: 'terrain', count: 5000 }));
  const raw = await scriptTimes(bench, subjects, 60);
  for (const subject of subjects) await expectCollisions(subject);
  return {
    raw,
    ...sampleTable('ms a frame', raw),
    targets: [
      atMost(
        "5,000 bodies against a map: script time against Phaser's Arcade physics",
        ratio(raw[OURS.name], raw[ARCADE.name]),
        1 / 2,
      ),
    ],
  };
}

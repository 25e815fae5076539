import { atMost, cost, median, ratio, spread } from '../harness/statistics.mjs';
import { survey } from '../harness/survey.mjs';
import { SCENES } from '../scenes.mjs';

/** The measure for one of the scenes. */
export const frameTime = (name) => ({
  title: `Frame time: ${SCENES[name].title}`,

  async run(bench) {
    const entries = await survey(bench, name);
    const drawn = entries.filter(({ samples }) => samples);
    const wrong = entries.find(({ mode, leftOut }) => mode.ours && leftOut);
    const samplesOf = (wanted) => drawn.find(({ mode }) => mode.name === wanted)?.samples;
    const auto = samplesOf('spritethread-auto');
    const canvas2d = samplesOf('spritethread-canvas2d');
    const peer = drawn.find(({ mode }) => !mode.ours);
    const { title } = SCENES[name];
    return {
      raw: entries,
      fault: wrong && `${wrong.mode.name}: ${wrong.leftOut}`,
      columns: ['', 'ms a frame', 'picture error, levels'],
      rows: entries.map(({ mode, samples, picture, leftOut }) =>
        leftOut
          ? [mode.name, `left out: ${leftOut}`, '']
          : [mode.name, spread(samples), picture.mean.toFixed(2)],
      ),
      figures: [
        ...drawn.map(({ mode, samples }) => cost(`${mode.name}, ms a frame`, samples)),
        ...drawn.map(({ mode, picture }) => cost(`${mode.name}, picture error`, [picture.mean], 0.01)),
      ],
      targets: [
        atMost(`${title}: \`auto\`'s frame time against the best peer's`, ratio(auto, peer?.samples), 0.33),
        atMost(`${title}: \`auto\`'s frame time against our Canvas2D's`, ratio(auto, canvas2d), 1),
      ],
      chart: auto &&
        peer && { title, ours: median(auto), peer: median(peer.samples), peerName: peer.mode.name },
    };
  },
});

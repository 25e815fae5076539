import { onScreen } from '../harness/on-screen.mjs';
import { Skip } from '../harness/skip.mjs';
import { atLeast } from '../harness/statistics.mjs';
import { SCENES } from '../page/never-freeze.js';

const RENDERERS = ['software', 'canvas2d', 'webgl2'];

export const neverFreeze = (name) => ({
  title: `${name}: frames that reach the screen in 2 s, of a page that blocks at once`,

  async run(bench) {
    if (bench.comparing) throw new Skip('it measures this build alone');
    const rows = [];
    await onScreen(name, 'never-freeze.js', async (framesShown) => {
      // The browser is still busy with its own start.
      await framesShown('a spinner', 'software', false);
      const modes = RENDERERS.map((renderer) => ({ name: `spritethread-${renderer}`, renderer, ours: true }));
      for (const { renderer } of bench.chosen(modes)) {
        for (const scene of Object.keys(SCENES)) {
          const count = (blocks) => framesShown(scene, renderer, blocks);
          rows.push([`${renderer}, ${scene}`, await count(false), await count(true)]);
        }
      }
    });
    const least = Math.min(...rows.map(([, idle, blocked]) => (100 * blocked) / idle));
    return {
      raw: rows,
      columns: ['', 'page idle', 'page blocked'],
      rows: rows.map((row) => row.map(String)),
      figures: [],
      targets: [
        atLeast(
          `${name}, worst scene and renderer: frames with the page blocked, against idle`,
          least,
          95,
          '%',
        ),
      ],
    };
  },
});

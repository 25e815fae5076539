// Scenes for a page that blocks as soon as it has set them up. Each has a marker that moves in every frame.
import { prepareTour } from '../../browser/support/every-feature.js';

const SIZE = { width: 400, height: 400, background: '#123', autoStart: true };

function addMarker(stage) {
  const bar = stage.add({ fill: '#f0f', width: 4, height: SIZE.height, zIndex: 1 });
  bar.run(st.repeat(st.yoyo(st.tween({ x: SIZE.width - 4 }, 2500, 'linear'))));
  return stage;
}

export const SCENES = {
  'a spinner': async (renderer) => addMarker(await makeStage({ ...SIZE, renderer })),
  'a spinner with a text': async (renderer) =>
    addMarker(await makeStage({ ...SIZE, renderer })).add({ text: 'Loading', fill: 'white' }),
  async 'every feature'(renderer) {
    const { stage, shared } = await prepareTour({ ...SIZE, renderer }, 4);
    addMarker(stage);
    Atomics.store(shared, 0, 1);
  },
};

export async function play(scene, renderer, blocks, ms) {
  await SCENES[scene](renderer);
  await beginSpell(blocks, ms);
}

/** Tells the server, and then blocks or idles. */
export async function beginSpell(blocks, ms) {
  for (let turn = 0; turn < 5; turn++) await null;
  // Unlike a fetch, this is sure to leave before the page blocks.
  const request = new XMLHttpRequest();
  request.open('GET', '/begun', false);
  request.send();
  if (blocks) for (const end = performance.now() + ms; performance.now() < end; );
  else await new Promise((resolve) => setTimeout(resolve, ms));
}

// A stage whose only motion is the data of another worker.
import { addRows, SIZE } from './live-rows.js';
import { beginSpell } from './never-freeze.js';

export async function play(isDirect, blocks, ms) {
  const stage = await makeStage({ width: SIZE, height: SIZE, background: '#123', autoStart: true });
  const feed = new Worker(new URL('./live-data.worker.js', import.meta.url), { type: 'module' });
  const relayed = isDirect ? undefined : addRows(stage);
  await stage.flush();
  feed.postMessage(null, isDirect ? [stage.connect()] : []);
  await new Promise((resolve) => {
    feed.onmessage = ({ data }) => resolve(relayed?.sync(data));
  });
  await beginSpell(blocks, ms);
  feed.terminate();
}

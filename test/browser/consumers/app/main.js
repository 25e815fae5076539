import { createStage, tween } from 'spritethread';
import 'spritethread/element';

const size = { width: 40, height: 40 };

async function colorAt(stage, x, y) {
  const { data, width } = await stage.snapshot();
  return [...data.slice((y * width + x) * 4, (y * width + x) * 4 + 4)];
}

async function useEverything() {
  const plain = await createStage(document.querySelector('#plain'), size);
  await plain.add({ image: 'sheet.png' }).run(tween({ x: 20 }, 30));

  const lean = await createStage(document.querySelector('#lean'), { ...size, preload: 'none' });
  lean.add({ text: 'Late' });

  const custom = await createStage(document.querySelector('#custom'), {
    ...size,
    worker: () => new Worker(new URL('./scene.worker.js', import.meta.url), { type: 'module' }),
  });
  const { frames } = await custom.loadAnimation('two.gif');
  const launched = await custom.spawn('Carrier', { image: frames[1] }).call('launch', 3);

  const fed = await createStage(document.body.appendChild(document.createElement('div')), size);
  const feed = new Worker(new URL('./feed.worker.js', import.meta.url), { type: 'module' });
  const image = await fed.loadImage('sheet.png');
  await new Promise((onClose) => feed.postMessage(null, [fed.connect({ image }, { onClose })]));

  const element = await document.querySelector('sprite-stage').ready;
  return {
    plain: [await colorAt(plain, 10, 5), await colorAt(plain, 30, 5)],
    lean: (await lean.dump()).includes('text="Late"'),
    custom: [launched, await colorAt(custom, 1, 1)],
    fed: await colorAt(fed, 30, 5),
    element: element.width,
  };
}

window.outcome = useEverything();

// What server-side rendering does. Prints what happened, as JSON.
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';

const touched = [];
for (const name of ['window', 'document', 'location', 'matchMedia', 'devicePixelRatio', 'OffscreenCanvas']) {
  Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
}

const { createStage } = await import('spritethread');
const { createScene, Sprite, serve, tween } = await import('spritethread/worker');
const { useStage } = await import('spritethread/react');
await import('spritethread/element');
await import('spritethread/remote');
serve({ Sprite });

function Scene() {
  const { ref, stage } = useStage();
  return createElement('div', { ref }, stage ? 'ready' : 'waiting');
}

const html = renderToString(createElement(Scene));
const { code } = await createStage(null).catch((error) => error);
const scene = createScene({ width: 10, height: 10 });
const sprite = scene.add(new Sprite());
sprite.run(tween({ x: 10 }, 100));
scene.step(50);
console.log(JSON.stringify({ touched, code, html, x: sprite.x }));

// Konva with links between moving nodes; see page/network.js.
import Konva from 'konva/lib/Core';
import { Image as KonvaImage } from 'konva/lib/shapes/Image';
import { Line } from 'konva/lib/shapes/Line';
import { frameLoop } from '../page/frame-loop.js';
import { LINK, Network, NODE_SIZE } from '../page/network.js';

export async function createEngine(element, scene) {
  const { width, height, art } = scene;
  Konva.autoDrawEnabled = false;
  element.style.background = scene.background;
  const layer = new Konva.Layer({ listening: false });
  new Konva.Stage({ container: element, width, height }).add(layer);
  const image = await createImageBitmap(await (await fetch(art.url)).blob());
  const network = new Network(scene);
  const { links, x, y } = network;
  const lean = { transformsEnabled: 'position', listening: false, perfectDrawEnabled: false };
  const style = { stroke: `#${LINK.color.toString(16)}`, strokeWidth: LINK.width, opacity: LINK.alpha };
  const lines = links.map(() => new Line({ ...lean, ...style, shadowForStrokeEnabled: false }));
  const look = { image, crop: art.frames[0], width: NODE_SIZE, height: NODE_SIZE };
  const nodes = network.homes.map(() => new KonvaImage({ ...lean, ...look }));
  for (const shape of [...lines, ...nodes]) layer.add(shape);
  return {
    populate() {},
    ...frameLoop(() => {
      network.move();
      for (let i = 0; i < nodes.length; i++) nodes[i].x(x[i] - NODE_SIZE / 2).y(y[i] - NODE_SIZE / 2);
      for (let i = 0; i < links.length; i++) {
        const { from, to } = links[i];
        lines[i].points([x[from], y[from], x[to], y[to]]);
      }
      layer.drawScene();
    }),
  };
}

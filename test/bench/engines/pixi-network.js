// PixiJS with links between moving nodes; see page/network.js. It has no links, so these are the ways that users take.
// In WebGL none of them has smooth edges.
import { Assets, autoDetectRenderer, Container, Graphics, Rectangle, Sprite, Texture } from 'pixi.js';
import { frameLoop } from '../page/frame-loop.js';
import { LINK, Network, NODE_SIZE } from '../page/network.js';
import { stubDraws } from '../page/stub-draws.js';

/** One `Graphics`, drawn afresh in each frame. */
function strokes(root, { links, x, y }) {
  const graphics = root.addChild(new Graphics());
  return () => {
    graphics.clear();
    for (const { from, to } of links) graphics.moveTo(x[from], y[from]).lineTo(x[to], y[to]);
    graphics.stroke(LINK);
  };
}

/** A white texel for each, stretched and turned. */
function sprites(root, { links, x, y }) {
  const look = { texture: Texture.WHITE, tint: LINK.color, alpha: LINK.alpha, anchor: { x: 0, y: 0.5 } };
  const bars = links.map(() => root.addChild(new Sprite(look)));
  return () => {
    for (let i = 0; i < links.length; i++) {
      const { from, to } = links[i];
      const across = x[to] - x[from];
      const down = y[to] - y[from];
      bars[i].position.set(x[from], y[from]);
      bars[i].scale.set(Math.sqrt(across * across + down * down), LINK.width);
      bars[i].rotation = Math.atan2(down, across);
    }
  };
}

export async function createEngine(element, scene, options) {
  const { width, height, background, art } = scene;
  if (options.stubDraws) stubDraws();
  const preference = [options.renderer];
  const renderer = await autoDetectRenderer({ preference, width, height, background, antialias: false });
  element.append(renderer.canvas);
  const { source } = await Assets.load(art.url);
  const [frame] = art.frames;
  const texture = new Texture({ source, frame: new Rectangle(frame.x, frame.y, frame.width, frame.height) });
  const network = new Network(scene);
  const root = new Container();
  const placeLinks = { strokes, sprites }[options.kind](root.addChild(new Container()), network);
  const nodes = network.homes.map(() =>
    root.addChild(new Sprite({ texture, width: NODE_SIZE, height: NODE_SIZE, anchor: 0.5 })),
  );
  return {
    populate() {},
    ...frameLoop(() => {
      network.move();
      for (let i = 0; i < nodes.length; i++) nodes[i].position.set(network.x[i], network.y[i]);
      placeLinks();
      renderer.render(root);
    }, renderer.gl),
  };
}

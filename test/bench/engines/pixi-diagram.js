// PixiJS with labels or boxes; see page/diagram.js. Its boxes are tessellated once, so a zoom makes them angular.
import { BitmapText, Container, Graphics, WebGLRenderer } from 'pixi.js';
import { BOX, FONT_SIZE, labelAt, placesOf, zoomAt } from '../page/diagram.js';
import { frameLoop } from '../page/frame-loop.js';
import { stubDraws } from '../page/stub-draws.js';

export async function createEngine(element, scene, { kind }) {
  const { width, height, mostZoom = 1 } = scene;
  stubDraws();
  const renderer = new WebGLRenderer();
  await renderer.init({ width, height, background: scene.background, antialias: false });
  element.append(renderer.canvas);
  const root = new Container();
  const centre = { x: width / 2, y: height / 2 };
  const world = root.addChild(new Container({ isRenderGroup: true, pivot: centre, position: centre }));
  const style = { fontFamily: 'sans-serif', fontSize: FONT_SIZE, fill: 'white' };
  let frame = 0;

  const box = ({ x, y, width, height }) =>
    new Graphics({ x, y })
      .roundRect(0, 0, width, height, BOX.cornerRadius)
      .fill(BOX.fill)
      .stroke({ color: BOX.stroke, width: BOX.strokeWidth, alignment: 1 });

  return {
    populate() {
      for (const place of placesOf(scene))
        world.addChild(kind === 'labels' ? new BitmapText({ x: place.x, y: place.y, style }) : box(place));
    },
    ...frameLoop(() => {
      frame++;
      if (kind === 'labels') for (let i = 0; i < scene.count; i++) world.children[i].text = labelAt(i, frame);
      else world.scale.set(zoomAt(frame, mostZoom));
      renderer.render(root);
    }, renderer.gl),
  };
}

import {
  type Atlas,
  attach,
  type Frame,
  type SpriteHandle,
  type SpriteThreadError,
  tween,
} from 'spritethread/remote';
import { is } from './is.js';

declare const port: MessagePort;

const { stage, shared } = await attach<{ ship: SpriteHandle; atlas: Atlas }>(port);
shared.ship.set({ image: shared.atlas.frame('ship') }).run(tween({ x: stage.width }, 100));
is<Frame>()(await stage.loadImage(new OffscreenCanvas(1, 1)));
is<SpriteThreadError>()(await stage.closed);
stage
  .addCollection<{ id: number }>({ key: ({ id }) => id, props: ({ id }) => ({ x: id }) })
  .sync([{ id: 1 }]);
is<SpriteHandle>()((await attach(port)).shared.ship);

// @ts-expect-error
stage.canvas;
// @ts-expect-error
stage.destroy();
// @ts-expect-error
stage.loadImage(5);
// @ts-expect-error
shared.boat;

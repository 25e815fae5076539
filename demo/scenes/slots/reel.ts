import {
  type Atlas,
  parallel,
  type SpriteHandle,
  sequence,
  set,
  tween,
  wait,
} from 'spritethread';

export const SYMBOLS = [
  { frame: 'moth_1', scale: 1.1 },
  { frame: 'moon', scale: 0.25 },
  { frame: 'plane', scale: 1.3 },
  { frame: 'carrier', scale: 0.34 },
  { frame: 'orb', scale: 2.2 },
];
const PITCH = 96;
const ROUND = SYMBOLS.length * PITCH;
const TURNS = 4;

/** A strip of symbols, which is blurred along its way while it runs. */
export class Reel {
  readonly #strip: SpriteHandle;

  constructor(pane: SpriteHandle, art: Atlas, x: number, stop: number) {
    this.#strip = pane.add({ x, y: stop * PITCH });
    for (let row = -1; row <= (TURNS + 1) * SYMBOLS.length; row++) {
      const { frame, scale } = SYMBOLS[(row + SYMBOLS.length) % SYMBOLS.length];
      const image = art.frame(frame);
      this.#strip.add({ image, y: -row * PITCH, scaleX: scale, scaleY: scale });
    }
  }

  async spinTo(stop: number, order: number): Promise<void> {
    const ms = 1500 + 400 * order;
    const y = stop * PITCH;
    await this.#strip.run(
      sequence(
        wait(120 * order),
        parallel(
          tween({ y: y + TURNS * ROUND }, ms, [0.4, 0, 0.2, 1.06]),
          sequence(
            tween({ filter: 'blur(0 16px)' }, ms * 0.3, 'easeIn'),
            tween({ filter: 'blur(0 0)' }, ms * 0.4, 'easeOut'),
          ),
        ),
        set({ y, filter: null }),
      ),
    );
  }
}

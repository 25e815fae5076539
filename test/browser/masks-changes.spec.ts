// Whatever was kept from earlier draws, masks show what a new stage would.
import { test as base, expect, RENDERERS } from './support/fixtures';
import { ISOLATION, startServer } from './support/server.mjs';

for (const renderer of RENDERERS) {
  base(
    `${renderer}: after random changes, masked sprites look as they do when made afresh`,
    async ({ page }) => {
      base.slow();
      const { faults, errors, inked } = await page.evaluate(async (renderer) => {
        const [stage, fresh] = [await makeStage({ renderer }), await makeStage({ renderer })];
        const errors = [];
        for (const each of [stage, fresh]) each.on('error', ({ message }) => errors.push(message));
        let seed = 1;
        const below = (count) => {
          seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
          return (seed >>> 8) % count;
        };
        const pick = (...choices) => choices[below(choices.length)];
        const COUNT = 7;
        // A sprite's children and its mask come after it, so there is no ring.
        const changes = [
          () => ({ x: pick(below(40) - 10, below(40) - 10, below(40) - 10, 300), y: below(40) - 10 }),
          () => ({ x: below(40) - 10, width: 20 + below(60) }),
          () => ({ fill: pick('red', 'lime', 'rgba(0, 0, 255, 0.6)') }),
          () => ({ shape: pick('rect', 'ellipse', 'M0 0H50V50Z'), cornerRadius: pick(0, 12) }),
          () => ({ visible: below(5) > 0, alpha: pick(1, 1, 0.7) }),
          () => ({ cache: below(3) === 0, clip: below(4) === 0 }),
          (i) => ({ parent: i ? pick(-1, -1, below(i), below(i), below(i), null) : -1 }),
          (i) => ({ mask: i < COUNT - 1 ? i + 1 + below(COUNT - i - 1) : null, invert: below(3) === 0 }),
          () => ({ mask: pick(null, 'shape') }),
        ];
        const apply = (stage, sprites, i, { parent, mask, invert, ...props }) => {
          sprites[i].set(props);
          if (mask !== undefined)
            sprites[i].set({ mask: sprites[mask] ? { sprite: sprites[mask], invert } : mask });
          if (parent === null) sprites[i].remove();
          else if (parent !== undefined) (sprites[parent] ?? stage).add(sprites[i]);
        };
        const build = (stage, states) => {
          const sprites = states.map(() => stage.add());
          for (const [i, state] of states.entries()) apply(stage, sprites, i, state);
          return sprites;
        };
        const states = Array.from({ length: COUNT }, (_, i) => ({
          width: 60,
          height: 60,
          fill: 'red',
          zIndex: (i * 3) % COUNT,
        }));
        const sprites = build(stage, states);
        const faults = [];
        let inked = 0;
        for (let round = 0; round < 150 && faults.length === 0; round++) {
          const made = [];
          for (let left = 1 + below(2); left > 0; left--) {
            const i = below(COUNT);
            const change = pick(...changes)(i);
            made.push([i, change]);
            Object.assign(states[i], change);
            apply(stage, sprites, i, change);
          }
          const copies = build(fresh, states);
          const [{ data }, { data: wanted }] = [await stage.snapshot(), await fresh.snapshot()];
          for (const copy of copies.reverse()) copy.destroy();
          const level = (pixels, i) => (i % 4 < 3 ? (pixels[i] * pixels[i | 3]) / 255 : pixels[i]);
          const wrong = data.filter((_, i) => Math.abs(level(data, i) - level(wanted, i)) > 4).length;
          if (wrong) faults.push(JSON.stringify({ round, wrong, made, states }));
          if (wanted.some(Boolean)) inked++;
        }
        return { faults, errors, inked };
      }, renderer);
      expect({ faults, errors }).toEqual({ faults: [], errors: [] });
      expect(inked).toBeGreaterThan(100);
    },
  );
}

const isolated = base.extend({
  page: async ({ page }, use) => {
    const server = await startServer({ headers: ISOLATION });
    await page.goto(`${server.origin}/test/browser/support/`);
    await use(page);
    await server.close();
  },
});

/** Gives the page time to block, then masks a sprite in every way, and changes the masks in each tick. */
function serveMasker({ Sprite, serve }) {
  class Masker extends Sprite {
    constructor(props, memory) {
      super(props);
      this.shared = new Int32Array(memory);
    }
    action() {
      if (!Atomics.load(this.shared, 1)) return;
      const tick = Atomics.add(this.shared, 0, 1);
      const red = { width: 100, height: 100, fill: 'red' };
      if (tick === 0) {
        this.letters = this.add({ text: '', font: 'bold 40px sans-serif' });
        this.add({ ...red, mask: this.letters });
        this.add({ ...red, height: 20, mask: { sprite: this.letters, invert: true } });
        this.arrow = this.add({ y: 50, shape: 'M0 0H40L0 40Z', mask: 'shape' });
        this.arrow.add(red);
        this.add({ x: 60, y: 60, width: 40, height: 40, cornerRadius: 20, mask: 'shape' }).add(red);
      }
      this.letters.text = String(tick ** 3);
      this.arrow.scaleX = 1 + (tick % 10) / 20;
    }
  }
  serve({ Masker });
}

for (const renderer of RENDERERS) {
  isolated(`${renderer} draws masks for the first time while the page is blocked`, async ({ page }) => {
    const seen = await page.evaluate(
      async ([renderer, setUp]) => {
        const stage = await makeStage({ renderer, autoStart: true, worker: workerWith(setUp) });
        const shared = new Int32Array(new SharedArrayBuffer(8));
        stage.spawn('Masker', {}, shared.buffer);
        await stage.flush();
        Atomics.store(shared, 1, 1);
        const giveUp = performance.now() + 15_000;
        while (Atomics.load(shared, 0) < 30 && performance.now() < giveUp);
        const wentOn = shared[0] >= 30;
        const shot = await stage.snapshot();
        return {
          wentOn,
          alphas: [
            [5, 55],
            [45, 85],
            [80, 80],
            [61, 61],
          ].map((at) => pixel(shot, ...at)[3]),
        };
      },
      [renderer, String(serveMasker)],
    );
    expect(seen).toEqual({ wentOn: true, alphas: [255, 0, 255, 0] });
  });
}

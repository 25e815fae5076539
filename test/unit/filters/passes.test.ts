import { expect, test } from 'vitest';
import { Plan } from '../../../src/worker/features/filters/plan';
import { runInScript } from '../../../src/worker/features/filters/renderers/script-passes';
import { Picture, SimdPasses } from '../../../src/worker/features/filters/renderers/simd-passes';
import { dilation, MOST_TAPS } from '../../../src/worker/features/filters/taps';
import { WASM } from '../../../src/worker/features/filters/wasm.generated';
import { EVERYWHERE } from '../../../src/worker/scene/bounds';
import { makeCompositor } from '../software/scenes';
import { seeded } from '../support/random';
import { filter, randomList } from './samples';

function randomEdges(random) {
  const [left, top] = [random.below(60) - 40, random.below(60) - 40];
  return { left, top, right: left + 1 + random.below(40), bottom: top + 1 + random.below(40) };
}

/** Gives the arguments of a plan but the last, and premultiplied noise for its input. */
function randomJob(random) {
  const input = randomEdges(random);
  const pixels = new Int32Array((input.right - input.left) * (input.bottom - input.top)).map(() => {
    const alpha = random.pick([0, 255, random.below(256)]);
    return [16, 8, 0].reduce((pixel, shift) => pixel | (random.below(alpha + 1) << shift), alpha << 24);
  });
  return {
    job: [filter(randomList(random, 9)), random.between(0.3, 1.5), random.between(0.3, 1.5), input],
    pixels,
  };
}

test('WebAssembly and script give the same pixels', () => {
  const compositor = makeCompositor();
  const { kernel } = compositor;
  const passes = new SimdPasses(kernel, compositor.link(WASM));
  const [input, output] = [new Picture(kernel), new Picture(kernel)];
  const rowOf = ({ pixels, stride }, y, width) =>
    new Int32Array(kernel.memory.buffer, pixels + y * stride * 4, width);
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const { job, pixels } = randomJob(random);
    const plan = new Plan(...job, random.pick([EVERYWHERE, randomEdges(random)]));
    const { width, height } = plan.input;
    input.allocate(plan.input);
    for (let y = 0; y < height; y++) rowOf(input, y, width).set(pixels.subarray(y * width, (y + 1) * width));
    passes.run(plan, input, output);
    const actual = new Int32Array(plan.output.area);
    for (let y = 0; y < plan.output.height; y++)
      actual.set(rowOf(output, y, plan.output.width), y * plan.output.width);
    const expected = new Uint8Array(runInScript(plan, pixels).buffer);
    const worst = new Uint8Array(actual.buffer).reduce(
      (most, level, at) => Math.max(most, Math.abs(level - expected[at])),
      0,
    );
    // Floats of two sizes can round a colour apart, and a later matrix can widen that.
    expect(worst, job[0].text).toBeLessThanOrEqual(
      job[0].steps.filter(({ kind }) => kind === 'color').length,
    );
  }
});

test('a plan that is cut to a part gives there just what the whole gives', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const { job, pixels } = randomJob(random);
    const wanted = randomEdges(random);
    const [whole, part] = [EVERYWHERE, wanted].map((edges) => {
      const plan = new Plan(...job, edges);
      const { left, top, right, bottom, width } = plan.output;
      const result = runInScript(plan, pixels);
      const seen = [];
      for (let y = wanted.top; y < wanted.bottom; y++) {
        for (let x = wanted.left; x < wanted.right; x++) {
          const [u, v] = [Math.floor(x / plan.shrinkX), Math.floor(y / plan.shrinkY)];
          seen.push(
            u >= left && u < right && v >= top && v < bottom ? result[(v - top) * width + u - left] : 0,
          );
        }
      }
      return seen.join();
    });
    expect(part, job[0].text).toBe(whole);
  }
});

test('a wider blur reads no more texels than a narrow one', () => {
  const view = { left: 0, top: 0, right: 800, bottom: 600 };
  const reads = (radius) =>
    new Plan(filter(`blur(${radius}px)`), 1, 1, view, view).passes.reduce(
      (sum, { operation, to }) => sum + to.area * (operation.taps ? operation.taps.length / 3 : 4),
      0,
    );
  for (let radius = 3.5; radius <= 1000; radius *= 1.2) expect(reads(radius)).toBeLessThan(reads(1));
});

test("an outline's passes reach its width exactly, each with taps that a shader has room for", () => {
  for (let width = 1; width < 5000; width = Math.ceil(width * 1.1)) {
    const passes = dilation(width, width / 2);
    const reach = passes.reduce((sum, taps) => sum + Math.max(...taps.filter((_, at) => at % 3 === 0)), 0);
    expect(reach).toBe(width);
    expect(Math.max(...dilation(width, width).map((taps) => taps.length / 3))).toBeLessThanOrEqual(MOST_TAPS);
    expect(passes.length).toBeLessThanOrEqual(2 + Math.log(width) / Math.log(3));
  }
});

// Drivers that cannot run here, each played by a stand-in in the worker.
import { expect, test } from './support/fixtures.js';
import { BLUE, box, everywhere, expectPicture, layers, pictures, RED, WHITE } from './support/pictures.js';
import { spyOnContexts } from './support/spy.js';

/** The source of a worker's set-up in which `standIn` comes between the engine and WebGL2. */
function behind(standIn, ...args) {
  const tools = () => {
    const { prototype } = WebGL2RenderingContext;
    /** `replacement` gets the context, the real call, and its arguments. */
    const replace = (name, replacement) => {
      const original = prototype[name];
      prototype[name] = function (...args) {
        return replacement(this, (...given) => original.apply(this, given.length ? given : args), ...args);
      };
    };
    const offer = (wanted, make) =>
      replace('getExtension', (gl, real, name) => (name === wanted ? make(gl) : real()));
    return { replace, offer };
  };
  return `(st) => { (${standIn})((${tools})(), ...${JSON.stringify(args)}); (${spyOnContexts})(st); }`;
}

/** Needs every program: one texture or many, clipped or not, sprites or a large batch, and the wash under multiply. */
async function everyProgram({ stage, solid, data: { loses } = {} }) {
  const spy = stage.spawn('Spy');
  await spy.call('take');
  // Too wide to share a texture.
  const [red, blue] = [await solid([255, 0, 0, 255], 400, 2), await solid([0, 0, 255, 255], 400, 2)];
  const far = new Float32Array(2048).fill(-1000).fill(0, 0, 2);
  let y = 0;
  for (const parent of [stage, stage.add({ width: 50, height: 100, clip: true })]) {
    for (const images of [[red], [red, blue]]) {
      const image = Array.from(far, (_, i) => images[i % images.length]);
      for (const each of images) parent.add({ image: each, y, blend: 'multiply' });
      parent.addBatch(2048, { image, x: far, y: y + 2 });
      y += 4;
    }
  }
  await stage.flush();
  const { compileShader, linkProgram, drawArraysInstanced } = await spy.call('take');
  if (compileShader || linkProgram) throw new Error('A shader was compiled after createStage');
  if (drawArraysInstanced !== 8) throw new Error(`There were ${drawArraysInstanced} draw calls`);
  if (!loses) return;
  await spy.call('loseGl');
  await spy.call('restoreGl');
}

const EVERY_PROGRAM = layers(
  ...[100, 50].flatMap((width, half) => [
    [box(0, half * 8, width, 4), RED],
    [box(0, half * 8 + 4, width, 2), [0, 0, 0, 255]],
    [box(0, half * 8 + 6, width, 2), BLUE],
  ]),
);

test('8 fragment and 16 combined texture units are enough', async ({ page }) => {
  const fewUnits = ({ replace }) => {
    const limits = {
      MAX_TEXTURE_IMAGE_UNITS: 8,
      MAX_VERTEX_TEXTURE_IMAGE_UNITS: 8,
      MAX_COMBINED_TEXTURE_IMAGE_UNITS: 16,
    };
    replace(
      'getParameter',
      (gl, real, name) => limits[Object.keys(limits).find((key) => gl[key] === name)] ?? real(),
    );
    replace('activeTexture', (gl, real, unit) => {
      if (unit - gl.TEXTURE0 >= 16) throw new Error(`There is no unit ${unit - gl.TEXTURE0}`);
      real();
    });
    replace('shaderSource', (_gl, real, shader, source) => {
      const declared = [...source.matchAll(/uniform \w+ sampler2D \w+(?:\[(\d+)\])?/g)];
      const samplers = declared.reduce((sum, [, length = 1]) => sum + Number(length), 0);
      real(shader, samplers > 8 ? '' : source);
    });
  };
  const setUp = behind(fewUnits);
  const [picture] = await pictures(page, { renderer: 'webgl2', setUp }, async ({ stage, solid }) => {
    const images = [];
    for (let i = 0; i < 20; i++) images.push(await solid([i * 12, 0, 255, 255], 400, 2));
    const clip = stage.add({ y: 40, width: 50, height: 20, clip: true });
    const cached = stage.add({ y: 60, cache: true });
    for (const [i, image] of images.entries()) {
      stage.add({ image, y: i * 2 });
      if (i < 10) for (const parent of [clip, cached]) parent.add({ image, y: i * 2 });
    }
    // One batch that a call can hold, and one that it cannot.
    for (const [top, count] of [
      [80, 2],
      [84, 8],
    ]) {
      const rows = Array.from({ length: 2048 }, (_, i) => i % count);
      stage.addBatch(2048, { image: rows.map((row) => images[row]), y: rows.map((row) => top + row * 2) });
    }
  });
  const stripes = (top, count, width = 100) =>
    Array.from({ length: count }, (_, i) => [box(0, top + i * 2, width, 2), [i * 12, 0, 255, 255]]);
  const all = [stripes(0, 20), stripes(40, 10, 50), stripes(60, 10), stripes(80, 2), stripes(84, 8)];
  expectPicture(picture, layers(...all.flat()), 0);
});

test.describe('a GPU whose driver refuses', () => {
  const refusing = ({ replace }, word) => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (type, options) {
      return getContext.call(this, type, { ...options, failIfMajorPerformanceCaveat: false });
    };
    replace('getParameter', (gl, real, name) => (name === gl.RENDERER ? 'A real GPU' : real()));
    replace('shaderSource', (_gl, real, shader, source) =>
      real(shader, source.includes(word) ? `${source}\n#error unloved` : source),
    );
  };
  const start = (page, renderer, word) =>
    page.evaluate(
      async ([renderer, setUp]) => {
        try {
          const stage = await makeStage({ renderer, worker: workerWith(setUp) });
          stage.add({ image: await stage.loadImage(imageData(9, 9, [255, 0, 0, 255])) });
          const color = pixel(await stage.snapshot(), 5, 5);
          return { ...(await stage.stats()), color, contexts: await stage.spawn('Spy').call('glContexts') };
        } catch ({ code, message }) {
          return { code, message };
        }
      },
      [renderer, behind(refusing, word)],
    );

  test('nothing is what auto picks', async ({ page }) => {
    expect(await start(page, 'auto', 'no such word')).toMatchObject({
      renderer: 'webgl2',
      color: RED,
      contexts: 1,
    });
  });

  for (const [shader, word] of [
    ['every shader', 'main'],
    ['the shader for clips and shapes', 'gl_FragCoord'],
    ["a batch's shader", 'templates'],
  ]) {
    test(`${shader} is passed over by auto, and refused by name`, async ({ page }) => {
      const why = expect.stringMatching(/refused a shader.*unloved/s);
      expect(await start(page, 'auto', word)).toMatchObject({
        renderer: 'software',
        rendererReason: why,
        color: RED,
        contexts: 0,
      });
      expect(await start(page, 'webgl2', word)).toEqual({ code: 'unsupported', message: why });
    });
  }
});

test('nothing waits for a driver that compiles in the background, at the start or after a loss', async ({
  page,
}) => {
  const slowCompiler = ({ replace, offer }) => {
    const COMPLETION_STATUS_KHR = 0x91b1;
    const finished = new WeakSet();
    offer('KHR_parallel_shader_compile', () => ({ COMPLETION_STATUS_KHR }));
    replace('linkProgram', (_gl, real, program) => {
      real();
      setTimeout(() => finished.add(program), 200);
    });
    for (const name of ['getProgramParameter', 'getUniformLocation', 'useProgram']) {
      replace(name, (_gl, real, program, what) => {
        if (what === COMPLETION_STATUS_KHR) return finished.has(program);
        if (!finished.has(program)) throw new Error(`${name} waited for the compiler`);
        return real();
      });
    }
  };
  const options = { renderer: 'webgl2', setUp: behind(slowCompiler) };
  const [picture] = await pictures(page, options, everyProgram, { loses: true });
  expectPicture(picture, EVERY_PROGRAM, 0);
});

test('a driver that cannot compile in the background has finished when createStage resolves', async ({
  page,
}) => {
  const setUp = behind(({ offer }) => offer('KHR_parallel_shader_compile', () => null));
  const [picture] = await pictures(page, { renderer: 'webgl2', setUp }, everyProgram);
  expectPicture(picture, EVERY_PROGRAM, 0);
});

test('flat varyings come from the first vertex where that can be chosen, after a loss too', async ({
  page,
}) => {
  const direct3d = ({ replace, offer }) => {
    const FIRST_VERTEX_CONVENTION_WEBGL = 0x8e4d;
    const conventions = new WeakMap();
    offer('WEBGL_provoking_vertex', (gl) => {
      gl.canvas.addEventListener('webglcontextlost', () => conventions.delete(gl));
      return { FIRST_VERTEX_CONVENTION_WEBGL, provokingVertexWEBGL: (mode) => conventions.set(gl, mode) };
    });
    replace('drawArraysInstanced', (gl, real) => {
      if (conventions.get(gl) === FIRST_VERTEX_CONVENTION_WEBGL) real();
    });
  };
  const options = { renderer: 'webgl2', setUp: behind(direct3d) };
  const [picture] = await pictures(page, options, everyProgram, { loses: true });
  expectPicture(picture, EVERY_PROGRAM, 0);
});

test('sprites are streamed only while most of them change', async ({ page }) => {
  /** Clears to blue if the buffer just filled is one that Direct3D 11 would stream, and else to white. */
  const streaming = ({ replace }) =>
    replace('clear', (gl, real) => {
      const level = gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_USAGE) === gl.DYNAMIC_DRAW ? 0 : 1;
      gl.clearColor(level, level, 1, 1);
      real();
    });
  const shots = await pictures(
    page,
    { renderer: 'webgl2', setUp: behind(streaming) },
    async ({ stage, red, shoot }) => {
      const sprites = Array.from({ length: 100 }, () => stage.add({ image: red }));
      for (const moving of [1, 100, 1]) {
        for (let x = 10; x >= 0; x--) {
          for (const sprite of sprites.slice(0, moving)) sprite.set({ x });
          await stage.flush();
        }
        await shoot();
      }
    },
  );
  for (const [i, background] of [WHITE, BLUE, WHITE].entries())
    expectPicture(shots[i], layers([everywhere, background], [box(0, 0, 10, 10), RED]), 0);
});

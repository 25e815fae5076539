import { expect, expectColor, test } from './support/fixtures';
import { BLUE, box, CLEAR, colorAt, expectPicture, pictures, RED } from './support/pictures';

const WEBGL2 = { renderer: 'webgl2' };

for (const cache of [false, true]) {
  test(`a shader gets the flattened sprite, its coordinates and its size; cached: ${cache}`, async ({
    page,
  }) => {
    const [picture] = await pictures(
      page,
      WEBGL2,
      ({ stage, red, blue, data }) => {
        const source =
          'vec4 shade(vec2 uv) { return vec4(uv.y, size.x / 255., pixel(vec2(1. - uv.x, uv.y)).b, 1); }';
        const sprite = stage
          .add({ cache: data })
          .add({ image: red, x: 10, y: 20, width: 60, height: 40, shader: { source } });
        sprite.add({ image: blue, width: 20, height: 40 });
      },
      cache,
    );
    const inside = box(10, 20, 60, 40);
    expectPicture(picture, (x, y) =>
      inside(x, y) ? [((y - 20) / 40) * 255, 60, x > 50 ? 255 : 0, 255] : CLEAR,
    );
  });
}

test('time passes for a shader unless it is paused, and uniforms tween one by one', async ({ page }) => {
  const shots = await pictures(page, WEBGL2, async ({ stage, red, shoot }) => {
    const source = 'vec4 shade(vec2 uv) { return vec4(time, level, tone.y, 1); }';
    const sprite = stage.add({ image: red, shader: { source, uniforms: { level: 0, tone: [0, 1] } } });
    await shoot();
    sprite.run(
      st.sequence(
        st.tween({ shader: { uniforms: { level: 1 } } }, 400),
        st.tween({ shader: { uniforms: { tone: [0, 0] } } }, 400),
      ),
    );
    await stage.step(200).then(shoot);
    await stage.step(300).then(shoot);
    sprite.set({ paused: true });
    await stage.step(300).then(shoot);
    sprite.set({ shader: null });
  });
  const expected = [BLUE, [51, 128, 255, 255], [128, 255, 191, 255], [128, 255, 191, 255], RED];
  for (const [i, color] of expected.entries()) expectColor(colorAt(shots[i], 5, 5), color);
});

test('a shader that does not compile raises its line once, and the scene goes on', async ({ page }) => {
  const { errors, colors, shader } = await page.evaluate(async () => {
    const stage = await makeStage({ renderer: 'webgl2' });
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push(`${code} ${message}`));
    const shader = { source: 'vec4 shade(vec2 uv) {\n  // time\n  return pixl(uv);\n}' };
    const sprites = [0, 20].map((x) => stage.add({ x, width: 10, height: 10, fill: 'red', shader }));
    for (let i = 0; i < 3; i++) await stage.step(10);
    sprites[0].set({ shader: { uniforms: { level: Number.NaN } } });
    sprites[1].set({
      shader: {
        source: 'uniform float blue; vec4 shade(vec2 uv) { return vec4(0, 0, blue, 1); }',
        uniforms: { blue: 1 },
      },
    });
    const picture = await stage.snapshot();
    return {
      errors,
      colors: [pixel(picture, 5, 5), pixel(picture, 25, 5)],
      shader: (await sprites[0].get()).shader,
    };
  });
  expect(errors).toEqual([
    expect.stringMatching(
      /^invalid-value A shader does not compile, at line 3: .*pixl.* return pixl\(uv\);$/,
    ),
    expect.stringMatching(/^invalid-value The uniform level must be a finite number/),
  ]);
  expect(colors).toEqual([RED, BLUE]);
  expect(shader.uniforms).toEqual({});
});

for (const renderer of ['software', 'canvas2d']) {
  test(`another renderer draws the sprite without its shader, says so once, and sleeps: ${renderer}`, async ({
    page,
  }) => {
    const { errors, colors, draws } = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const errors = [];
      stage.on('error', ({ code }) => errors.push(code));
      const shader = { source: 'vec4 shade(vec2 uv) { return vec4(time); }' };
      const sprites = [0, 20].map((x) => stage.add({ x, width: 10, height: 10, fill: 'red', shader }));
      await stage.step(10);
      sprites[1].set({ fill: 'blue', width: 30 });
      const picture = await stage.snapshot();
      const before = await stage.stats();
      await stage.step(10);
      const draws = (await stage.stats()).draws - before.draws;
      return { errors, colors: [pixel(picture, 5, 5), pixel(picture, 45, 5)], draws };
    }, renderer);
    expect({ errors, colors, draws }).toEqual({ errors: ['unsupported'], colors: [RED, BLUE], draws: 0 });
  });
}

for (const look of [{}, { fill: 'blue', cornerRadius: 9 }]) {
  test(`a shader covers the sprite's rectangle, no less and no more: ${JSON.stringify(look)}`, async ({
    page,
  }) => {
    const [picture] = await pictures(
      page,
      WEBGL2,
      ({ stage, data }) => {
        const source = '// uniform images\nvec4 shade(vec2 uv) { return vec4(images, 0, 0, 1); }';
        stage.add({
          ...data,
          x: 10,
          y: 10,
          width: 50,
          height: 50,
          shader: { source, uniforms: { images: 1 } },
        });
      },
      look,
    );
    expectPicture(picture, (x, y) => (box(10, 10, 50, 50)(x, y) ? RED : CLEAR));
  });
}

test('a uniform that is declared with another type is named', async ({ page }) => {
  const shooting = pictures(page, WEBGL2, ({ stage, red }) => {
    const source = 'uniform int count; vec4 shade(vec2 uv) { return vec4(count); }';
    stage.add({ image: red, shader: { source, uniforms: { count: 1 } } });
  });
  await expect(shooting).rejects.toThrow('must declare count as float');
});

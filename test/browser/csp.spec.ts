import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';
import { repoRoot } from './support/server.mjs';

const STRICT = "default-src 'none'; script-src 'self'; connect-src 'self'";
const TRUSTED = "require-trusted-types-for 'script'";

/** Opens the test page under a policy, which the published worker file is also served with. */
async function open(page, server, policy) {
  const headers = { 'content-security-policy': policy };
  server.routes.set('/strict', (_, response) =>
    response
      .writeHead(200, { ...headers, 'content-type': 'text/html' })
      .end(
        '<!doctype html><script type="module" src="/test/browser/support/page.js"></script><canvas></canvas>',
      ),
  );
  server.routes.set('/strict.worker.js', (_, response) =>
    response
      .writeHead(200, { ...headers, 'content-type': 'text/javascript' })
      .end(readFileSync(join(repoRoot, 'dist/spritethread.worker.js'))),
  );
  await page.goto(`${server.origin}/strict`);
}

/** Draws a red pixel on the page's canvas, or else says why not and whether the canvas is still usable. */
function attempt(page, worker = 'inline') {
  return page.evaluate(async (kind) => {
    const canvas = document.querySelector('canvas');
    const trusted = (url) =>
      trustedTypes.createPolicy('app', { createScriptURL: String }).createScriptURL(url);
    const worker = {
      file: () => new Worker('/strict.worker.js'),
      trustedFile: () => new Worker(trusted('/strict.worker.js')),
      throwing() {
        // As WebKit does.
        new Worker('/strict.worker.js');
        throw new DOMException('The operation is insecure.', 'SecurityError');
      },
      missing: () => new Worker('/missing.js'),
      blob: () => new Worker(URL.createObjectURL(new Blob([]))),
      noCanvas: () =>
        workerWith((st) => {
          delete self.OffscreenCanvas;
          st.serve();
        })(),
    }[kind];
    try {
      const stage = await st.createStage(canvas, { worker });
      stage.add({ image: await stage.loadImage(imageData(4, 4, [255, 0, 0, 255])) });
      const { renderer } = await stage.stats();
      return { color: pixel(await stage.snapshot(), 2, 2), renderer, isolated: crossOriginIsolated };
    } catch ({ code, message }) {
      return { code, message, usable: canvas.getContext('2d') !== null && canvas.style.cssText === '' };
    }
  }, worker);
}

const drawn = { color: [255, 0, 0, 255], isolated: false };
const blocked = (directive) => ({
  code: 'worker-blocked',
  message: expect.stringContaining(`"${directive}"`),
  usable: true,
});

for (const [name, policy, worker, expected] of [
  ['the inline worker needs only blob:', `${STRICT}; worker-src blob:`, 'inline', drawn],
  ['the published file needs no blob:', STRICT, 'file', drawn],
  ['the inline worker passes Trusted Types', TRUSTED, 'inline', drawn],
  ['its policy can be allowed by name', `${TRUSTED}; trusted-types spritethread`, 'inline', drawn],
  [
    'the published file passes Trusted Types',
    `${STRICT}; ${TRUSTED}; trusted-types app`,
    'trustedFile',
    drawn,
  ],
  ['a list of policies that is not enforced does no harm', 'trusted-types app', 'inline', drawn],
  ['a blocked inline worker names its directive', STRICT, 'inline', blocked('worker-src blob:')],
  ['a blocked file names its directive', "worker-src 'none'", 'file', blocked("worker-src 'self'")],
  [
    'a refusal that throws names its directive',
    "worker-src 'none'",
    'throwing',
    blocked("worker-src 'self'"),
  ],
  ["a page's own blocked blob names its directive", STRICT, 'blob', blocked('worker-src blob:')],
  [
    'a Trusted Types policy that is not listed is named',
    `${TRUSTED}; trusted-types app`,
    'inline',
    blocked('trusted-types spritethread'),
  ],
  [
    'an untrusted URL is blamed on the worker option',
    TRUSTED,
    'file',
    { code: 'worker-blocked', message: expect.stringContaining('TrustedScriptURL'), usable: true },
  ],
  ['a missing file is not blamed on the policy', STRICT, 'missing', { code: 'worker-failed', usable: true }],
  [
    'a worker that cannot draw is refused before the canvas is spent',
    'img-src *',
    'noCanvas',
    { code: 'unsupported', usable: true },
  ],
]) {
  test(name, async ({ page, server }) => {
    await open(page, server, policy);
    expect(await attempt(page, worker)).toMatchObject(expected);
  });
}

test("WebAssembly needs only 'wasm-unsafe-eval', and without it another renderer draws", async ({
  page,
  server,
}) => {
  await open(page, server, STRICT);
  expect(await attempt(page, 'file')).toMatchObject({
    ...drawn,
    renderer: expect.stringMatching(/canvas2d|webgl2/),
  });
  await open(page, server, "script-src 'self' 'wasm-unsafe-eval'");
  const renderer = await page.evaluate(async () => {
    const stage = await makeStage({ renderer: 'software', worker: () => new Worker('/strict.worker.js') });
    return (await stage.stats()).renderer;
  });
  expect(renderer).toBe('software');
});

test('a browser without OffscreenCanvas is refused before the canvas is touched', async ({
  page,
  server,
}) => {
  await open(page, server, 'img-src *');
  await page.evaluate(() => delete HTMLCanvasElement.prototype.transferControlToOffscreen);
  expect(await attempt(page)).toMatchObject({ code: 'unsupported', usable: true });
});

test('<sprite-stage> breaks no rule of a strict policy', async ({ page, server }) => {
  await open(page, server, `${STRICT} data:; worker-src blob:; ${TRUSTED}; trusted-types spritethread`);
  const seen = await page.evaluate(async () => {
    const violations = [];
    addEventListener('securitypolicyviolation', (event) => violations.push(event.effectiveDirective));
    await import('/dist/element.js');
    const element = document.createElement('sprite-stage');
    element.setAttribute('src', document.querySelector('canvas').toDataURL());
    document.body.append(element);
    await (await element.ready).flush();
    return [violations, getComputedStyle(element).display, element.offsetWidth];
  });
  expect(seen).toEqual([[], 'inline-block', 300]);
});

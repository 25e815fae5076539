import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';
import { repoRoot } from './support/server.mjs';

const WORKER = readFileSync(join(repoRoot, 'dist/spritethread.worker.js'), 'utf8');
const [VERSION] = /\d+\.\d+\.\d+\+[\da-f]{8}/.exec(WORKER);

/** How a worker that states no version greets its page, in comlink's words. */
const OLD_GREETING = `postMessage({ id: 'a', type: 'APPLY', path: ['ready'],
  argumentList: [1, [], true].map((value) => ({ type: 'RAW', value })) })`;

for (const [name, source, stated] of [
  ['of another version', WORKER.replaceAll(VERSION, '0.0.9+12345678'), '0.0.9+12345678'],
  ['too old to state its version', OLD_GREETING, 'states no version'],
]) {
  test(`a worker file ${name} is refused before the canvas is spent`, async ({ page, server }) => {
    server.routes.set('/stale.js', (_, response) =>
      response.setHeader('content-type', 'text/javascript').end(source),
    );
    const { refusal, usable } = await page.evaluate(async () => {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      const refusal = await failure(() => st.createStage(canvas, { worker: () => new Worker('/stale.js') }));
      return { refusal, usable: canvas.getContext('2d') !== null };
    });
    expect([refusal.code, usable]).toEqual(['worker-failed', true]);
    for (const words of [VERSION, stated, 'Copy spritethread.worker.js again'])
      expect(refusal.message).toContain(words);
  });
}

test('a page too old to mark its messages is told why it gets no stage', async ({ page }) => {
  const message = await page.evaluate(async () => {
    const { expose } = await import('/node_modules/comlink/dist/esm/comlink.mjs');
    const error = await new Promise((stopped) =>
      expose({ stopped }, new Worker('/dist/spritethread.worker.js')),
    );
    return `${error.code}: ${error.message}`;
  });
  for (const words of ['worker-failed', VERSION, 'states no version']) expect(message).toContain(words);
});

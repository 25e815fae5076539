// Reports what pages download, built by Vite and counted at the server, and what each file of the package weighs.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { chromiumLaunchOptions } from './browser.mjs';

const [, EXAMPLE] = /```ts\n([\s\S]*?)```/.exec(readFileSync('README.md', 'utf8'));
const withOption = (option) => EXAMPLE.replace('{ width:', `{ ${option}, width:`);

/** The README's first example, and two variations on it. */
export const PAGES = {
  'the first example': { 'main.js': EXAMPLE },
  "with preload: 'none'": { 'main.js': withOption("preload: 'none'") },
  'with a worker of its own and one class': {
    'main.js': `${withOption("worker: () => new Worker(new URL('./scene.worker.js', import.meta.url), { type: 'module' })")}
      stage.spawn('Drifter');`,
    'scene.worker.js': `import { Sprite, serve } from 'spritethread/worker';
      serve({ Drifter: class extends Sprite { action(dt) { this.x += dt; } } });`,
  },
};

/** Builds a page and serves it gzipped, at zlib's default level. `sent` lists each response's path and bytes. */
export async function servePage(sources) {
  const root = mkdtempSync(join(tmpdir(), 'spritethread-size-'));
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(resolve('.'), join(root, 'node_modules/spritethread'), 'junction');
  const html =
    '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module" src="./main.js"></script>';
  for (const [name, text] of Object.entries({ ...sources, 'index.html': html }))
    writeFileSync(join(root, name), text);
  const { output } = await build({ root, logLevel: 'warn', build: { write: false } });
  rmSync(root, { recursive: true });

  const sent = [];
  const server = createServer(({ url }, response) => {
    const file = output.find(({ fileName }) => `/${fileName}` === url);
    const body = gzipSync(file.code ?? file.source);
    sent.push({ url, bytes: body.length });
    const type = url.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip' }).end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/index.html`, sent, close };
}

export const totalOf = (sent) => sent.reduce((sum, { bytes }) => sum + bytes, 0);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const kB = (bytes) => (bytes / 1000).toFixed(1);
  const browser = await chromium.launch(chromiumLaunchOptions());
  for (const [name, sources] of Object.entries(PAGES)) {
    const { url, sent, close } = await servePage(sources);
    await (await browser.newPage()).goto(url, { waitUntil: 'networkidle' });
    const files = sent.map(({ url, bytes }) => `${/(\w+)[-.][^/]*$/.exec(url)[1]} ${bytes}`);
    console.log(`${name}: ${kB(totalOf(sent))} kB (${files.join(', ')})`);
    close();
  }
  await browser.close();
  console.log('\n| File | kB |\n|---|---|');
  for (const name of readdirSync('dist', { recursive: true }).filter((each) => each.endsWith('.js'))) {
    console.log(`| ${name} | ${kB(gzipSync(readFileSync(join('dist', name))).length)} |`);
  }
}

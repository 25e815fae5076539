import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { repoRoot } from '../../browser/support/server.mjs';

const PEERS = {
  PixiJS: 'pixi.js',
  Phaser: 'phaser',
  Konva: 'konva',
  zCanvas: 'zcanvas',
  GSAP: 'gsap',
  comlink: 'comlink',
};

const versionIn = (folder) => JSON.parse(readFileSync(join(repoRoot, folder, 'package.json'))).version;

export async function describeMachine(browser) {
  const session = await browser.newBrowserCDPSession();
  const { glRenderer } = (await session.send('SystemInfo.getInfo')).gpu.auxAttributes;
  return {
    date: new Date().toISOString().slice(0, 10),
    hardware: `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()}`,
    glRenderer,
    hasGpu: Boolean(glRenderer) && !/swiftshader|llvmpipe|softpipe|software|basic render/i.test(glRenderer),
    versions: [
      `Chromium ${browser.version()}`,
      `spritethread ${versionIn('.')}`,
      ...Object.entries(PEERS).map(([name, folder]) => `${name} ${versionIn(`node_modules/${folder}`)}`),
    ],
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findOnPath } from '../../../scripts/browser.mjs';
import { Skip } from './skip.mjs';

/** Starts an X server whose screen is a file, so that what is really shown can be read back. */
export async function startScreen(width, height) {
  const xvfb = findOnPath('Xvfb');
  if (!xvfb) throw new Skip('Xvfb is not installed');
  const folder = await mkdtemp(join(tmpdir(), 'spritethread-screen-'));
  const args = [
    '-displayfd',
    '1',
    '-screen',
    '0',
    `${width}x${height}x24`,
    '-fbdir',
    folder,
    '-nolisten',
    'tcp',
  ];
  const server = spawn(xvfb, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const [number] = await Promise.race([once(server.stdout, 'data'), exited]);
  if (!Buffer.isBuffer(number)) throw new Error('Xvfb did not start');

  // The file is an XWD image: a big-endian header, a colour map of 12 bytes an entry, then rows of BGRX.
  const file = await open(join(folder, 'Xvfb_screen0'));
  const { buffer: header } = await file.read(Buffer.alloc(100), 0, 100, 0);
  const pixelsAt = header.readUInt32BE(0) + 12 * header.readUInt32BE(76);
  const row = Buffer.alloc(header.readUInt32BE(48));
  return {
    display: `:${String(number).trim()}`,
    async readRow(y) {
      await file.read(row, 0, row.length, pixelsAt + y * row.length);
      return row;
    },
    async close() {
      server.kill();
      await Promise.all([exited, file.close()]);
      await rm(folder, { recursive: true });
    },
  };
}

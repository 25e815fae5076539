import omggif from 'omggif';
import { PNG } from 'pngjs';

export const COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

/** A row of four 20×10 cells in COLORS. */
export function sheetPng() {
  const png = new PNG({ width: 80, height: 10 });
  for (let i = 0; i < 800; i++) png.data.set([...COLORS[Math.floor((i % 80) / 20)], 255], i * 4);
  return PNG.sync.write(png);
}

/** 4×4, red and then green. */
export function twoFrameGif() {
  const bytes = Buffer.alloc(200);
  const writer = new omggif.GifWriter(bytes, 4, 4, { palette: [0xff0000, 0x00ff00], loop: 0 });
  for (const index of [0, 1]) writer.addFrame(0, 0, 4, 4, Array(16).fill(index), { delay: 10 });
  return bytes.subarray(0, writer.end());
}

/** Serves /two.gif, /sheet.png, and /sheet.json, which names its cells. Gives the list of requests. */
export function serveSheet(server) {
  const frames = ['walk1', 'walk2', 'jump1', 'jump2'].map((filename, i) => ({
    filename,
    frame: { x: i * 20, y: 0, w: 20, h: 10 },
  }));
  const requests = [];
  for (const [path, body] of [
    ['/two.gif', twoFrameGif()],
    ['/sheet.png', sheetPng()],
    ['/sheet.json', JSON.stringify({ frames, meta: { image: 'sheet.png' } })],
  ]) {
    server.routes.set(path, (_, response) => {
      requests.push(path);
      response.end(body);
    });
  }
  return requests;
}

/** Serves a path that never answers. Resolves when it is asked for. */
export function serveNothing(server, path) {
  return new Promise((resolve) => server.routes.set(path, resolve));
}

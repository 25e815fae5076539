import { PNG } from 'pngjs';

export const COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

/** Serves /sheet.png, a row of four 20×10 cells in COLORS, and /sheet.json, which names them walk1, walk2, jump1, jump2. */
export function serveSheet(server) {
  const png = new PNG({ width: 80, height: 10 });
  for (let i = 0; i < 800; i++) png.data.set([...COLORS[Math.floor((i % 80) / 20)], 255], i * 4);
  const frames = ['walk1', 'walk2', 'jump1', 'jump2'].map((filename, i) => ({
    filename,
    frame: { x: i * 20, y: 0, w: 20, h: 10 },
  }));
  const requests = [];
  for (const [path, body] of [
    ['/sheet.png', PNG.sync.write(png)],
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

import { readFileSync } from 'node:fs';
import { serveSheet, sheetPng } from './color-sheet.mjs';
import { ISOLATION, startServer } from './server.mjs';

/** Serves remote-paths.js. The part for masks and /late.png are held back until /release is asked for. */
export async function startRemoteServer() {
  const server = await startServer({ headers: ISOLATION });
  serveSheet(server);
  const released = new Promise((resolve) =>
    server.routes.set('/release', (_, response) => resolve(response.end())),
  );
  const hold = (path, type, body) => {
    const asked = new Promise((resolve) =>
      server.routes.set(path, (_, response) => {
        resolve();
        return released.then(() => response.writeHead(200, { 'content-type': type }).end(body));
      }),
    );
    server.routes.set(`/asked${path}`, (_, response) => asked.then(() => response.end()));
  };
  hold('/late.png', 'image/png', sheetPng());
  hold('/dist/parts/masks.js', 'text/javascript', readFileSync('dist/parts/masks.js'));
  return server;
}

/** Runs one of the paths in a tab of any browser, with a server of its own, and gives its result. */
export async function runRemotePath(tab, index) {
  const server = await startRemoteServer();
  try {
    await tab.goto(`${server.origin}/test/browser/support/`);
    const run = `import('./remote-paths.js').then((module) => module.REMOTE_PATHS[${index}].run())`;
    return JSON.parse(await tab.evaluate(`${run}.then(JSON.stringify)`));
  } finally {
    await server.close();
  }
}

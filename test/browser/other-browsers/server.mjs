import { serveSheet } from '../support/color-sheet.mjs';
import { startServer } from '../support/server.mjs';

/** Serves the test page at /page, under the Content Security Policy in its query, if there is one. */
export async function startPathsServer() {
  const server = await startServer();
  serveSheet(server);
  server.routes.set('/page', (request, response) => {
    const policy = new URL(request.url, server.origin).searchParams.get('policy');
    response.writeHead(200, {
      'content-type': 'text/html',
      ...(policy && { 'content-security-policy': policy }),
    });
    response.end(
      '<!doctype html><script type="module" src="/test/browser/support/page.js"></script><body style="margin:0">',
    );
  });
  return { ...server, pageUrl: (policy = '') => `${server.origin}/page?${new URLSearchParams({ policy })}` };
}

/** An expression for that page, which runs one of the main paths and gives its result as JSON. */
export const runPath = (index) =>
  `import('/test/browser/other-browsers/main-paths.js').then((module) => module.MAIN_PATHS[${index}].run()).then(JSON.stringify)`;

export const HAS_WEBGL = "new OffscreenCanvas(1, 1).getContext('webgl2') !== null";

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repoRoot = fileURLToPath(new URL('../../..', import.meta.url));
export const corpusRoot = join(repoRoot, '../shared/corpus');
export const hasCorpus = existsSync(corpusRoot);

/** The headers that give a page shared memory and a finer clock. */
export const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.xml': 'application/xml',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
};

/**
 * Serves `root` on a free loopback port, and the corpus under /corpus/.
 * `routes` maps a path to a `(request, response)` handler that takes precedence over files.
 */
export async function startServer({ root = repoRoot, headers = {} } = {}) {
  const routes = new Map();
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
      for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
      if (routes.has(path)) return await routes.get(path)(request, response);
      if (path === '/favicon.ico') return response.writeHead(204).end();
      const inside = normalize(path.endsWith('/') ? `${path}index.html` : path);
      const file = path.startsWith('/corpus/') ? join(corpusRoot, '..', inside) : join(root, inside);
      const body = await readFile(file);
      response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' });
      response.end(body);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    routes,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

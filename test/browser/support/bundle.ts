import { join } from 'node:path';
import { build } from 'esbuild';
import { repoRoot } from './server.mjs';

/** A development build for the page, in which `spritethread` is the built package. */
export async function bundle({ alias, ...options }) {
  const { outputFiles } = await build({
    absWorkingDir: repoRoot,
    bundle: true,
    write: false,
    conditions: ['development'],
    define: { 'process.env.NODE_ENV': '"development"' },
    alias: {
      spritethread: join(repoRoot, 'dist/index.js'),
      'spritethread/react': join(repoRoot, 'dist/react.js'),
      ...alias,
    },
    ...options,
  });
  return outputFiles[0].text;
}

export const REACTS = [
  ['18', { react: 'react18', 'react-dom': 'react-dom18' }],
  ['19', {}],
];

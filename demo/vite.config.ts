import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const built = (file: string): string => fileURLToPath(new URL(`../dist/${file}`, import.meta.url));

export default defineConfig({
  base: './',
  // The demo imports what users import. A project that has installed the package needs none of this.
  resolve: {
    alias: [
      { find: /^spritethread$/, replacement: built('index.js') },
      { find: /^spritethread\/(\w+)$/, replacement: built('$1.js') },
      { find: /^spritethread\/worker\/(.+)$/, replacement: built('worker-$1.js') },
    ],
  },
});

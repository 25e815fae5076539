// How every script of the package is bundled and minified.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { rolldown } from 'rolldown';

/** Drops comments and spare space from template literals marked as GLSL. Line breaks stay, for source maps. */
function squeezeGlsl(source) {
  return source.replace(/\/\* glsl \*\/\s*`[^`]*`/g, (literal) =>
    literal
      .replace(/\/\/.*/g, '')
      .replace(/^ +| +$/gm, '')
      .replace(/(^[^#\n$]*$)/gm, (line) => line.replace(/ *([=,;(){}<>?:*/&|+-]) */g, '$1')),
  );
}

/** The package's version, and a hash of its sources, which differ more often. */
export function buildVersion() {
  const hash = createHash('sha256');
  const names = readdirSync('src', { recursive: true }).map((name) => name.replaceAll('\\', '/'));
  for (const name of names.filter((each) => /(?<!generated)\.ts$/.test(each)).sort()) {
    hash.update(readFileSync(`src/${name}`, 'utf8').replaceAll('\r', ''));
  }
  return `${JSON.parse(readFileSync('package.json', 'utf8')).version}+${hash.digest('hex').slice(0, 8)}`;
}

const glsl = { name: 'glsl', transform: (code) => ({ code: squeezeGlsl(code), map: null }) };

/** Gives each chunk's `fileName`, `code` and `map`. Takes rolldown's options, with those for the `output` apart. */
export async function compile({ output, plugins = [], ...input }) {
  const build = await rolldown({
    ...input,
    plugins: [glsl, ...plugins],
    transform: { target: 'es2022', define: { BUILD_VERSION: JSON.stringify(buildVersion()) } },
  });
  const generated = await build.generate({
    dir: 'dist',
    minify: true,
    // Annotations tell users' bundlers what they may drop, and which import to leave alone.
    comments: { annotation: true, legal: false, jsdoc: false },
    sourcemap: 'hidden',
    ...output,
  });
  await build.close();
  return generated.output.filter(({ type }) => type === 'chunk');
}

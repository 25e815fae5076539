// Finds the property names that only the engine itself uses, so that the build can shorten them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync } from 'vite';

const ENTRY_TYPES = ['main/index', 'main/element', 'main/react', 'worker/index'];
/** Code that meets names from outside: in files, in WebAssembly and in other packages. */
const FOREIGN = /assets[\\/]formats|assembly|kernel\.ts/;
const LIBRARIES = ['node_modules/comlink/dist/esm/comlink.mjs', 'node_modules/@types/omggif/index.d.ts'];
const MEMBERS = /^(PropertyDefinition|MethodDefinition|TSPropertySignature|TSMethodSignature)$/;

const read = (path) => readFileSync(path, 'utf8');
const parse = (path) => parseSync(path, read(path)).program;
const wordsIn = (text) => text.match(/[A-Za-z_$][\w$]*/g) ?? [];
const withoutComments = (text) => text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, '');

function filesUnder(folder, pattern) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
  return names.sort().map((name) => join(folder, name));
}

function* nodesIn(value) {
  if (typeof value !== 'object' || value === null) return;
  if (value.type) yield value;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

/** The members of every declaration that can be reached from an entry point's types. */
function publicNames(typesFolder) {
  const declarations = new Map();
  const queue = [];
  for (const path of filesUnder(typesFolder, /\.d\.ts$/)) {
    const isEntry =
      /public\.d\.ts$/.test(path) || ENTRY_TYPES.some((name) => path.endsWith(join(`${name}.d.ts`)));
    const program = parse(path);
    if (isEntry) queue.push(program);
    for (const statement of program.body) {
      const node = statement.declaration ?? statement;
      for (const { id } of node.declarations ?? [node]) {
        if (id) declarations.set(id.name, [...(declarations.get(id.name) ?? []), node]);
      }
      // An alias stands for whatever it renames.
      for (const { imported, local } of statement.type === 'ImportDeclaration' ? statement.specifiers : []) {
        if (imported && imported.name !== local.name) {
          declarations.set(local.name, [
            ...(declarations.get(local.name) ?? []),
            { type: 'Alias', local: imported },
          ]);
        }
      }
    }
  }
  const names = new Set();
  for (const declaration of queue) {
    for (const node of nodesIn(declaration)) {
      if (node.key?.name) names.add(node.key.name);
      const { name } =
        node.typeName ?? node.exprName ?? node.superClass ?? node.expression ?? node.local ?? {};
      queue.push(...(declarations.get(name) ?? []));
      declarations.delete(name);
    }
  }
  return names;
}

/** The members of everything that JavaScript, the DOM and workers offer. */
function platformNames() {
  const libs = filesUnder('node_modules/@typescript', /lib\.(es|dom|webworker).*\.d\.ts$/);
  if (libs.length === 0)
    throw new Error("TypeScript's lib files were not found under node_modules/@typescript.");
  return libs.flatMap((path) => withoutComments(read(path)).match(/[\w$]+(?=\??[:(<])/g) ?? []);
}

/**
 * Maps each private name to a short one. A name is private if a class or an interface of ours declares it, and
 * it is not public, not the platform's, never a string, and not listed in a `keep-names:` comment.
 */
export function shortNames(typesFolder) {
  const kept = new Set([...publicNames(typesFolder), ...platformNames()]);
  const keep = (text) => wordsIn(text).forEach(kept.add, kept);
  for (const path of LIBRARIES) keep(withoutComments(read(path)));

  const declared = new Set();
  const uses = new Map();
  for (const path of filesUnder('src', /(?<!generated)\.ts$/)) {
    if (path.includes('assembly')) continue;
    for (const [, list] of read(path).matchAll(/keep-names:(.*)/g)) keep(list);
    for (const node of nodesIn(parse(path))) {
      if (typeof node.value === 'string' && /^[\w$]+$/.test(node.value)) kept.add(node.value);
      if (node.type === 'Identifier') uses.set(node.name, (uses.get(node.name) ?? 0) + 1);
      const name = MEMBERS.test(node.type) ? node.key.name : (node.parameter?.left ?? node.parameter)?.name;
      if (name && node.key?.type !== 'PrivateIdentifier') (FOREIGN.test(path) ? kept : declared).add(name);
      if (FOREIGN.test(path) && node.type === 'MemberExpression') kept.add(node.property.name);
      if (FOREIGN.test(path) && node.type === 'Property') kept.add(node.key.name);
    }
  }

  const letters = [...'etnrisoalhcdupfmgvywbxkzjqETNRISOALHCDUPFMGVYWBXKZJQ'];
  const free = [...letters, ...letters.flatMap((first) => letters.map((second) => first + second))].filter(
    (name) => !kept.has(name) && !declared.has(name),
  );
  const names = [...declared].filter((name) => name.length > 2 && !kept.has(name));
  names.sort((a, b) => uses.get(b) - uses.get(a));
  return Object.fromEntries(names.map((name, index) => [name, free[index]]));
}

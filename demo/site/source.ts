import { byId, make } from './dom.js';

const sources = import.meta.glob<string>('../scenes/*/*.ts', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const KEYWORDS =
  'abstract|as|async|await|catch|class|const|constructor|else|export|extends|for|from|function|if|import|' +
  'instanceof|interface|let|new|of|override|readonly|return|super|this|throw|try|type|typeof|while';
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?\*/)`,
    "(?<string>'[^'\\n]*'|`[^`]*`)",
    String.raw`(?<keyword>(?<!\.)\b(?:${KEYWORDS})\b(?!:))`,
    String.raw`(?<number>\b\d[\d_.]*)`,
    String.raw`(?<call>\b\w+(?=\())`,
    String.raw`\w+|[^]`,
  ].join('|'),
  'g',
);

function highlight(source: string): HTMLElement {
  const code = make('code', {});
  for (const { 0: text, groups = {} } of source.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    code.append(kind ? make('span', { className: kind }, text) : text);
  }
  code.normalize();
  return code;
}

/** Lists the files of a scene, and opens the one that runs on the page. */
export function showSource(scene: string): void {
  const listing = byId('listing');
  const folder = `../scenes/${scene}/`;
  const rank = (path: string): number => ['worker.ts', 'page.ts'].indexOf(path.slice(folder.length));
  const paths = Object.keys(sources).filter((path) => path.startsWith(folder));
  const tabs = paths
    .sort((a, b) => rank(b) - rank(a))
    .map((path) => {
      const tab = make('button', {}, path.slice(folder.length));
      tab.onclick = () => {
        for (const other of tabs) other.ariaPressed = String(other === tab);
        listing.replaceChildren(highlight(sources[path]));
        listing.scrollTo(0, 0);
      };
      return tab;
    });
  byId('files').replaceChildren(...tabs);
  tabs[0].click();
}

import { openFont, openMap } from './exhibits.js';
import type { Files } from './files.js';
import { type Opener, openAtlas, openImages } from './open.js';

const IMAGE = /\.(a?png|gif|webp|avif|jpe?g|svg|bmp)$/i;
const PART_OF_MAP = /\.(ts[xj]|t[xj]|ldtkl)$/i;
const TEXT = /\.(json|xml|atlas|plist|pack|txt|fnt)$|^[^.]*$/i;
const MARKS = [
  ['map', /<map\s|"type"\s*:\s*"(map|tilelayer)"/], // Tiled
  ['map', /"(defs|jsonVersion)"\s*:/], // LDtk
  ['font', /^BMF|^\s*common\s+lineHeight|<common\s|"xadvance"\s*:/m],
  ['atlas', /\b(frames|ATLAS)["']\s*:/], // TexturePacker, Aseprite, Animate
  ['atlas', /<TextureAtlas|<key>frames<|^bplist/], // Sparrow, Cocos
  ['atlas', /^[ \t]*(xy|bounds)[ \t]*:/m], // libGDX, Spine
] as const;

async function kindOf(file: File) {
  if (/\.(tm[xj]|ldtk)$/i.test(file.name)) return 'map';
  if (!TEXT.test(file.name)) return undefined;
  // Without its zeros, UTF-16 reads well enough.
  const head = (await file.slice(0, 1e6).text()).replaceAll('\0', '');
  return MARKS.find(([, mark]) => mark.test(head))?.[0];
}

const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
const { compare } = new Intl.Collator('en', { numeric: true });

/** What there is to open: each atlas, map and font, then each folder's images. */
export async function sort(files: Files) {
  const openers = new Map<string, Opener>();
  const folders = new Map<string, File[]>();
  const skipped: string[] = [];
  for (const [path, file] of [...files].sort(([a], [b]) => compare(a, b))) {
    const kind = await kindOf(file);
    if (IMAGE.test(path)) {
      const images = folders.get(folderOf(path)) ?? [];
      images.push(file);
      folders.set(folderOf(path), images);
    } else if (kind === 'map') {
      openers.set(path, (stage, signal) => openMap(stage, file, files, signal));
    } else if (kind) {
      const open = kind === 'font' ? openFont : openAtlas;
      openers.set(path, (stage, signal) =>
        open(stage, file, placesToLook(path, files), signal),
      );
    } else if (!PART_OF_MAP.test(path)) {
      skipped.push(file.name);
    }
  }
  for (const [folder, images] of folders) {
    const name = images.length > 1 ? `${images.length} images` : images[0].name;
    openers.set(folder + name, (stage, signal) =>
      openImages(stage, images, signal),
    );
  }
  return { openers, skipped };
}

/** Where a sheet's or a font's images may be, likeliest first. Many misname theirs. */
function placesToLook(atlas: string, files: Files) {
  const folder = folderOf(atlas);
  const stem = (path: string): string => path.replace(/\.\w+$/, '');
  const inFolder = [...files].filter(([path]) => path.startsWith(folder));
  const images = inFolder.filter(([path]) => IMAGE.test(path));
  return [
    Object.fromEntries(
      inFolder.map(([path, file]) => [path.slice(folder.length), file]),
    ),
    images.find(([path]) => stem(path) === stem(atlas))?.[1],
    Object.fromEntries([...files.values()].map((file) => [file.name, file])),
    images.length === 1 ? images[0][1] : undefined,
  ].filter((place) => place !== undefined);
}

import type { Files } from './files.js';
import { type Opener, openAtlas, openImages } from './open.js';

const IMAGE = /\.(a?png|gif|webp|avif|jpe?g|svg|bmp)$/i;
const TEXT = /\.(json|xml|atlas|plist|pack|txt)$|^[^.]*$/i;
const ATLAS_MARKS = [
  /\b(frames|ATLAS)["']\s*:/, // TexturePacker, Aseprite, Adobe Animate
  /<TextureAtlas|<key>frames<|^bplist/, // Sparrow, Cocos
  /^[ \t]*(xy|bounds)[ \t]*:/m, // libGDX, Spine
];

async function isAtlas(file: File): Promise<boolean> {
  if (!TEXT.test(file.name)) return false;
  // Without its zeros, UTF-16 reads well enough.
  const head = (await file.slice(0, 1e6).text()).replaceAll('\0', '');
  return ATLAS_MARKS.some((mark) => mark.test(head));
}

const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
const { compare } = new Intl.Collator('en', { numeric: true });

/** What there is to open, by path: each atlas, then each folder's images. */
export async function sort(files: Files) {
  const openers = new Map<string, Opener>();
  const folders = new Map<string, File[]>();
  const skipped: string[] = [];
  for (const [path, file] of [...files].sort(([a], [b]) => compare(a, b))) {
    if (IMAGE.test(path)) {
      const images = folders.get(folderOf(path)) ?? [];
      images.push(file);
      folders.set(folderOf(path), images);
    } else if (await isAtlas(file)) {
      openers.set(path, (stage, signal) =>
        openAtlas(stage, file, placesToLook(path, files), signal),
      );
    } else {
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

/** Where an atlas's images may be, likeliest first. Many misname theirs. */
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

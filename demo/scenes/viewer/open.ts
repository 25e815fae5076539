import type {
  Animation,
  Asset,
  AtlasOptions,
  Frame,
  Props,
  SpriteThreadError,
  Stage,
} from 'spritethread';
import { image, sheet } from '../../art/index.js';

interface Opened {
  title: string;
  assets: Asset[];
  /** What is wrong with the files that were left out. */
  faults: string[];
}

/** A map or a font: one sprite to pan and zoom over, in one of several ways. */
export interface Exhibit extends Opened {
  views: Map<string, Props>;
}

export interface Artwork extends Opened {
  frames: readonly Frame[];
  animations: Map<string, Animation>;
  /** Vector art is enlarged smoothly, and any other by whole pixels. */
  smooth: boolean;
}

export type Loader = Pick<
  Stage,
  'loadAtlas' | 'loadAnimation' | 'loadMap' | 'loadFont' | 'unload'
>;
export type Opener = (
  stage: Loader,
  signal: AbortSignal,
) => Promise<Artwork | Exhibit>;

/** So that a folder of photographs does not use up the memory. */
const MOST_PIXELS = 100e6;

export const openSample: Opener = async (stage, signal) => {
  const file = new File([JSON.stringify(sheet)], 'sheet.json');
  return { ...(await openAtlas(stage, file, [image], signal)), smooth: true };
};

/** Loads with the images from the first of `places` that has them. */
export async function fromFirstOf<Loaded>(
  places: AtlasOptions['image'][],
  load: (image: AtlasOptions['image']) => Promise<Loaded>,
): Promise<Loaded> {
  let missing: unknown;
  for (const image of places) {
    try {
      return await load(image);
    } catch (error) {
      if ((error as SpriteThreadError).code !== 'load-failed') throw error;
      missing ??= error;
    }
  }
  throw missing;
}

export async function openAtlas(
  stage: Loader,
  file: File,
  places: AtlasOptions['image'][],
  signal: AbortSignal,
): Promise<Artwork> {
  const atlas = await fromFirstOf(places, (image) =>
    stage.loadAtlas(file, { image, strict: true, signal }),
  );
  const animations = new Map(
    atlas.animationNames.map((name) => [name, atlas.animation(name)]),
  );
  animations.set('All frames', atlas.animation());
  const { frames } = atlas.animation();
  return {
    title: file.name,
    assets: [atlas],
    frames,
    animations,
    smooth: false,
    faults: [],
  };
}

/** Each animated image is an animation, and so are all the frames in turn. */
export async function openImages(
  stage: Loader,
  files: File[],
  signal: AbortSignal,
): Promise<Artwork> {
  const loaded = new Map<string, Animation & Asset>();
  const faults: string[] = [];
  let pixels = 0;
  for (const [at, file] of files.entries()) {
    if (signal.aborted) break;
    if (pixels > MOST_PIXELS) {
      faults.push(
        `There is room for only ${at} of the ${files.length} images.`,
      );
      break;
    }
    try {
      const animation = await stage.loadAnimation(file, { signal });
      for (const { width, height } of animation.frames)
        pixels += width * height;
      loaded.set(file.name, animation);
    } catch (error) {
      faults.push((error as Error).message);
    }
  }
  if (loaded.size === 0) throw new Error(faults[0]);

  const assets = [...loaded.values()];
  const frames = assets.flatMap(({ frames }) => frames);
  const animations = new Map<string, Animation>(
    [...loaded].filter(([, { frames }]) => frames.length > 1),
  );
  if (assets.length > 1 || frames.length === 1)
    animations.set('All frames', { frames });
  const title =
    assets.length > 1 ? `${assets.length} images` : [...loaded.keys()][0];
  const smooth = files.every(({ name }) => /\.svg$/i.test(name));
  return { title, assets, frames, animations, smooth, faults };
}

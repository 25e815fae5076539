import type { Animation, Asset, Atlas, Frame, Stage } from 'spritethread';

export interface Artwork {
  title: string;
  asset: Asset;
  frames: readonly Frame[];
  animations: Map<string, Animation>;
}

export function fromAtlas(title: string, atlas: Atlas): Artwork {
  const animations = new Map(
    atlas.animationNames.map((name) => [name, atlas.animation(name)]),
  );
  animations.set('All frames', atlas.animation());
  return {
    title,
    asset: atlas,
    frames: atlas.names.map((name) => atlas.frame(name)),
    animations,
  };
}

/** An atlas in any format with its images, or one image, animated or not. */
export async function open(stage: Stage, files: File[]): Promise<Artwork> {
  const images = files.filter(({ type }) => type.startsWith('image/'));
  const sheet = files.find((file) => !images.includes(file));
  if (!sheet) {
    const animation = await stage.loadAnimation(images[0]);
    const animations = new Map([['All frames', animation]]);
    return {
      title: images[0].name,
      asset: animation,
      frames: animation.frames,
      animations,
    };
  }
  if (images.length === 0)
    throw new Error(`${sheet.name} came with no image. Choose both together.`);

  // A lone image is the one, whatever the atlas calls it.
  const byName = Object.fromEntries(files.map((file) => [file.name, file]));
  const image = files.length === 2 ? images[0] : byName;
  return fromAtlas(sheet.name, await stage.loadAtlas(sheet, { image }));
}

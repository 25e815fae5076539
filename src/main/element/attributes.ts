// What the attributes of <sprite-stage> mean. The engine checks the values, so that the errors are its own.
import type { Animation, Atlas, Frame, PlayOptions, Stage, StageOptions } from '../index.js';

export const ART_ATTRIBUTES = ['src', 'image', 'frame-width', 'frame-height', 'margin', 'spacing'];
export const PLAY_ATTRIBUTES = ['animation', 'frame', 'fps', 'speed', 'loop', 'ping-pong'];
export const STAGE_ATTRIBUTES = [
  'width',
  'height',
  'fit',
  'background',
  'pixel-ratio',
  'renderer',
  'sampling',
  'when-hidden',
  'reduced-motion',
  'label',
];

const NUMERIC = /width|height|margin|spacing|fps|speed|ratio/;
const IMAGE_URL = /^data:image|\.(a?png|webp|avif)([?#]|$)/i;

export type Art = Atlas | Animation | Frame;
type Values = Record<string, string | number | undefined>;

/** Those of these attributes that are present, under their options' names. */
export function read(element: Element, names: string[]): Values {
  const values: Values = {};
  for (const name of names) {
    const text = element.getAttribute(name);
    if (text === null) continue;
    const option = name.replace(/-(.)/, (_, letter) => letter.toUpperCase());
    values[option] = NUMERIC.test(name) && !Number.isNaN(+text) ? +text : text;
  }
  return values;
}

/** React 18 writes `false` out, where HTML would leave the attribute off. */
export const isOn = (value: unknown): boolean => (value ?? 'false') !== 'false';

export async function loadArt(stage: Stage, { src, image, ...grid }: Values): Promise<Art> {
  const url = src as string;
  if (image) return stage.loadAtlas(url, { image: image as string });
  if ('frameWidth' in grid) return stage.loadGrid(url, { frameHeight: grid.frameWidth, ...grid } as never);
  // `load` would take the first frame of these alone.
  if (IMAGE_URL.test(url)) return stage.loadAnimation(url);
  return (await stage.load({ art: url })).art as Art;
}

export function chooseAnimation(art: Art, { animation, frame }: Values): Animation {
  if ('frames' in art) return art;
  if (!('names' in art)) return { frames: [art] };
  return frame === undefined ? art.animation(animation as string) : { frames: [art.frame(frame)] };
}

export function loopOf(text: string | number): boolean | number | string {
  if (text === 'false') return false;
  return text === '' || text === 'true' || +text || text;
}

export function playOptions({ animation, frame, loop = '', pingPong, ...pace }: Values): PlayOptions {
  return { ...pace, pingPong: isOn(pingPong), loop: loopOf(loop) } as PlayOptions;
}

/** A scene just large enough for every frame, scaled to the element. */
export function sceneAround({ frames }: Animation): StageOptions {
  const largest = (side: 'width' | 'height'): number =>
    frames.reduce((most, frame) => Math.max(most, frame[side]), 1);
  return { width: largest('width'), height: largest('height') };
}

import type * as shared from '../../shared/assets.js';
import type { Atlas as AtlasOf } from '../../shared/atlas.js';

export type {
  Font,
  FontOptions,
  GridOptions,
  LoadManyOptions,
  LoadOptions,
  LoadProgress,
} from '../../shared/assets.js';
/** An image that a sprite can show: a whole file, or a part of an atlas. */
export type Frame = shared.FrameHandle;
export type Atlas = AtlasOf<Frame>;
export type Animation = shared.Animation<Frame>;
/** Whatever a load gives. */
export type Asset = Frame | shared.Loaded;
export type FileSource = string | URL | Blob | ArrayBuffer | ArrayBufferView;
export type ImageSource =
  | FileSource
  | ImageBitmap
  | ImageData
  | OffscreenCanvas
  | HTMLImageElement
  | HTMLCanvasElement
  | HTMLVideoElement
  | VideoFrame;
export type AtlasOptions = shared.AtlasOptions<ImageSource>;

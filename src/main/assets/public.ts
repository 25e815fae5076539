import type * as shared from '../../shared/assets.js';
import type { Atlas as AtlasOf } from '../../shared/atlas.js';
import type { Platform } from '../../shared/platform.js';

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
  | Platform<'HTMLImageElement', never>
  | Platform<'HTMLCanvasElement', never>
  | Platform<'HTMLVideoElement', never>
  | VideoFrame;
export type AtlasOptions = shared.AtlasOptions<ImageSource>;

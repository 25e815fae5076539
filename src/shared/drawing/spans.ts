import type { FrameHandle } from '../assets.js';
import type { Color } from '../color.js';

export type Span =
  | string
  | { readonly text: string; readonly fill?: Color; readonly font?: string }
  | { readonly image: FrameHandle };

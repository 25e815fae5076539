const enum Block {
  Extension = 0x21,
  Image = 0x2c,
}

const enum Extension {
  Control = 0xf9,
  Application = 0xff,
}

/** What a control block says of the next frame, and of that alone. */
interface Control {
  disposal: number;
  /** Milliseconds. */
  delay: number;
  /** An index of the palette, or −1. */
  transparent: number;
}

export interface GifFrame extends Control {
  x: number;
  y: number;
  width: number;
  height: number;
  interlaced: boolean;
  /** Red, green and blue for each index. */
  palette: Uint8Array;
  literalBits: number;
  /** The LZW codes, in the pieces that the file has them in. */
  codes: Uint8Array[];
}

export interface Gif {
  width: number;
  height: number;
  /** 0 is endless. */
  plays: number;
  frames: GifFrame[];
}

const NO_CONTROL: Control = { disposal: 0, delay: 0, transparent: -1 };

/** Splits a GIF into its frames. As in browsers, a file that breaks off between two frames ends there. */
export function readBlocks(bytes: Uint8Array): Gif {
  let at = 'GIF89a'.length;
  const take = (length: number): Uint8Array => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const byte = (): number => take(1)[0];
  const word = (): number => byte() | (byte() << 8);
  const paletteFor = (flags: number) => (flags & 0x80 ? take(3 << ((flags & 7) + 1)) : undefined);
  const pieces = (): Uint8Array[] => {
    const all = [];
    for (let length = byte(); length > 0; length = byte()) all.push(take(length));
    return all;
  };

  const gif: Gif = { width: word(), height: word(), plays: 1, frames: [] };
  const globalPalette = paletteFor(take(3)[0]) ?? new Uint8Array();
  let control = NO_CONTROL;
  // Anything else counts as the trailer.
  for (let block = byte(); block === Block.Image || block === Block.Extension; block = byte()) {
    if (block === Block.Image) {
      const place = { x: word(), y: word(), width: word(), height: word() };
      const flags = byte();
      if (at > bytes.length) break;
      const palette = paletteFor(flags) ?? globalPalette;
      const interlaced = (flags & 0x40) !== 0;
      gif.frames.push({ ...control, ...place, interlaced, palette, literalBits: byte(), codes: pieces() });
      if (at > bytes.length) throw new Error('It ends inside a frame.');
      control = NO_CONTROL;
      continue;
    }
    const kind = byte();
    const [head = [], body] = pieces();
    if (kind === Extension.Control) {
      if (head.length !== 4) break;
      const [flags, low, high, index] = head;
      control = {
        disposal: (flags >> 2) & 7,
        delay: (low | (high << 8)) * 10,
        transparent: flags & 1 ? index : -1,
      };
    } else if (kind === Extension.Application && body?.[0] === 1) {
      // The count is of repeats.
      const repeats = body[1] | (body[2] << 8);
      if (/^(NETSCAPE2|ANIMEXTS1)\.0$/.test(String.fromCharCode(...head))) gif.plays = repeats && repeats + 1;
    }
  }
  return gif;
}

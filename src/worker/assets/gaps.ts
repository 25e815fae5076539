/** The free stretches of a line, from which lengths are taken first-fit. */
export class Gaps {
  /** In order, and never touching. */
  readonly #gaps: { start: number; end: number }[];
  readonly #length: number;

  constructor(length: number) {
    this.#length = length;
    this.#gaps = [{ start: 0, end: length }];
  }

  get allFree(): boolean {
    return this.fits(this.#length);
  }

  fits(length: number): boolean {
    return this.#gaps.some(({ start, end }) => end - start >= length);
  }

  /** Gives the start of a length that `fits`. */
  take(length: number): number {
    const at = this.#gaps.findIndex(({ start, end }) => end - start >= length);
    const gap = this.#gaps[at];
    gap.start += length;
    if (gap.start === gap.end) this.#gaps.splice(at, 1);
    return gap.start - length;
  }

  giveBack(start: number, length: number): void {
    const gaps = this.#gaps;
    let end = start + length;
    let at = gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (gaps[at]?.start === end) end = gaps.splice(at, 1)[0].end;
    if (gaps[at - 1]?.end === start) start = gaps.splice(--at, 1)[0].start;
    gaps.splice(at, 0, { start, end });
  }
}

import type { Edges } from '../../scene/bounds.js';

const MOST_CELLS_ACROSS = 128;

/** The rectangles of the stage that have been taken in one draw, in a grid, so that asking costs what is nearby. */
export class Room {
  #columns = 1;
  #rows = 1;
  #perWidth = 1;
  #perHeight = 1;
  /** Each cell's first link, or 0. */
  readonly #heads = new Int32Array(MOST_CELLS_ACROSS ** 2);
  /** Pairs of a rectangle's place in `taken`, and the next link. */
  #links = new Int32Array(1024);
  #linksEnd = 2;
  /** Four edges and an owner for each rectangle. */
  #taken = new Float64Array(1280);
  #takenEnd = 0;

  /** Frees the stage. The grid suits rectangles of about the size of `usual`. */
  clear(stage: Edges, usual: Edges): void {
    this.#columns = cellsFor(stage.right / (usual.right - usual.left));
    this.#rows = cellsFor(stage.bottom / (usual.bottom - usual.top));
    this.#perWidth = this.#columns / stage.right;
    this.#perHeight = this.#rows / stage.bottom;
    this.#heads.fill(0, 0, this.#columns * this.#rows);
    this.#linksEnd = 2;
    this.#takenEnd = 0;
  }

  /** Takes the rectangle, unless another owner has some of it. Returns whether it did. */
  take({ left, top, right, bottom }: Edges, owner: number): boolean {
    const columns = this.#columns;
    const heads = this.#heads;
    const firstColumn = Math.max(0, Math.floor(left * this.#perWidth));
    const lastColumn = Math.min(columns - 1, Math.floor(right * this.#perWidth));
    const firstRow = Math.max(0, Math.floor(top * this.#perHeight));
    const lastRow = Math.min(this.#rows - 1, Math.floor(bottom * this.#perHeight));
    let links = this.#links;
    let taken = this.#taken;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let link = heads[row * columns + column]; link !== 0; link = links[link + 1]) {
          const at = links[link];
          const overlaps =
            left < taken[at + 2] && top < taken[at + 3] && right > taken[at] && bottom > taken[at + 1];
          if (overlaps && taken[at + 4] !== owner) return false;
        }
      }
    }

    const at = this.#takenEnd;
    if (at === taken.length) taken = this.#taken = doubled(taken, Float64Array);
    taken[at] = left;
    taken[at + 1] = top;
    taken[at + 2] = right;
    taken[at + 3] = bottom;
    taken[at + 4] = owner;
    this.#takenEnd += 5;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const link = this.#linksEnd;
        if (link === links.length) links = this.#links = doubled(links, Int32Array);
        links[link] = at;
        links[link + 1] = heads[row * columns + column];
        heads[row * columns + column] = link;
        this.#linksEnd += 2;
      }
    }
    return true;
  }
}

const cellsFor = (fitting: number): number => Math.min(MOST_CELLS_ACROSS, Math.ceil(fitting)) || 1;

function doubled<Kind extends Int32Array | Float64Array>(
  array: Kind,
  make: new (length: number) => Kind,
): Kind {
  const larger = new make(array.length * 2);
  larger.set(array);
  return larger;
}

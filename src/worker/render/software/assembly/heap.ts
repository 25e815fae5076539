// A first-fit allocator. Blocks here are few and large, and the language's own allocator weighs a kilobyte.

const HEADER: usize = 16;

@unmanaged
class Block {
  bytes: usize;
  /** The next free block, at a higher address. */
  next: Block;
}

/** Heads the list of free blocks. The last of them reaches far past the end of the memory. */
const head = changetype<Block>(memory.data(8));
head.next = changetype<Block>((__heap_base + 15) & ~15);
head.next.bytes = 0xc0000000;

/** Aligned for vectors, and not cleared. Traps if the memory cannot grow. */
export function allocate(wanted: usize): usize {
  const bytes = (wanted + HEADER + 15) & ~15;
  let before = head;
  while (before.next.bytes < bytes) before = before.next;
  const block = before.next;
  const rest = changetype<usize>(block) + bytes;
  const missingPages = i32((rest + HEADER) >> 16) + 1 - memory.size();
  // Each growth can be slow, so ask for some to spare.
  if (missingPages > 0 && memory.grow(missingPages + 16) < 0) unreachable();
  before.next = block.next;
  if (block.bytes > bytes) {
    before.next = changetype<Block>(rest);
    before.next.bytes = block.bytes - bytes;
    before.next.next = block.next;
  }
  block.bytes = bytes;
  return changetype<usize>(block) + HEADER;
}

export function free(address: usize): void {
  if (!address) return;
  const block = changetype<Block>(address - HEADER);
  let before = head;
  while (changetype<usize>(before.next) < address) before = before.next;
  block.next = before.next;
  before.next = block;
  joinNext(block);
  joinNext(before);
}

function joinNext(block: Block): void {
  if (changetype<usize>(block) + block.bytes !== changetype<usize>(block.next)) return;
  block.bytes += block.next.bytes;
  block.next = block.next.next;
}

/** Returns a block with room for `needed` bytes, which begins with the `used` bytes of this one. */
export function reserve(address: usize, used: usize, needed: usize): usize {
  if (address && changetype<Block>(address - HEADER).bytes - HEADER >= needed) return address;
  const larger = allocate(needed * 2);
  memory.copy(larger, address, used);
  free(address);
  return larger;
}

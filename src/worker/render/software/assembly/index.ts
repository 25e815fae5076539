export { addClip, addTurn, clearClips } from './clips';
export { composite } from './composite';
export { damageAll } from './damage';
export { expirePictures, releasePicture, storePicture } from './picture';
export { createSurface, destroySurface, itemsOf, pixelsOf, setCount } from './surface';
export { takeItems } from './update';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}

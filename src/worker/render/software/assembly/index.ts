export { addClip, addTurn, clearClips, roundLastTurn } from './clips';
export { composite } from './composite';
export { damageAll } from './damage';
export { allocate, free } from './heap';
export { expireImages, releaseImage, storeImage } from './image';
export { createSurface, destroySurface, itemsOf, pixelsOf, setCount } from './surface';
export { takeItems } from './update';

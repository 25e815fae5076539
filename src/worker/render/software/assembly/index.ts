export { addClip, addTurn, clearClips } from './clips';
export { composite } from './composite';
export { damageAll } from './damage';
export { allocate, free } from './heap';
export { expirePictures, releasePicture, storePicture } from './picture';
export { createSurface, destroySurface, itemsOf, pixelsOf, setCount } from './surface';
export { takeItems } from './update';

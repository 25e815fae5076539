export { setBrush, setTarget } from './spans';
export { premultiply } from './texels';
export { fillTriangles } from './triangles';

export { recolor, underlay } from './colors';
export { gatherMax, gatherSum } from './gather';
export { crop, halve, resample } from './resample';

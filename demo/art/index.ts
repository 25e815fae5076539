export * from './colors.js';
export { default as sheet } from './sheet.json';
export { default as image } from './sheet.svg';

export const NIGHT = '#15163c';
export const DUSK = '#2b2f6d';
export const CREAM = '#fff6e5';
export const GOLD = '#ffc857';
export const CORAL = '#ff6b57';
export const LILAC = '#a595ff';
export const TEAL = '#4fd8c4';

/** Thrown when this machine lacks something that a measure needs. */
export class Skip extends Error {}

/** The build makes one of each file in src/worker/parts. */
declare module '#parts/*' {
  export const script: string;
  export const version: string;
}

/** The build makes one for the default worker's core, and one for each feature that is not in the core. */
declare module '#parts/*' {
  const script: string;
  export default script;
}

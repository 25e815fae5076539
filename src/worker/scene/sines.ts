/**
 * A sine is the nearest tabled angle's, turned on by the rest. That is good to 1e-13, and several times as fast
 * as Math.sin. The loops that need it spell it out, since a function could not return both sine and cosine.
 */
export const enum Turn {
  Steps = 4096,
  Mask = Steps - 1,
  Quarter = Steps / 4,
  RadiansPerStep = 6.283185307179586 / Steps,
  StepsPerRadian = 1 / RadiansPerStep,
}

export const SINES = Float64Array.from({ length: Turn.Steps }, (_, step) =>
  Math.sin(step * Turn.RadiansPerStep),
);

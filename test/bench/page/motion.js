/** Every engine advances the scene by this much a frame, so that frame n is the same picture in all. */
export const FRAME_MS = 1000 / 60;
export const MIN_SCALE = 0.75;
export const SCALE_RANGE = 0.5;

export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * Where a scene's sprites are. Every engine calls `move` and copies the result into its own objects,
 * so all of them pay the same for the scene's logic. Positions are of centres; speeds are per frame.
 */
export class Motion {
  constructor({ count, width, height, art, turns, scales, inset = 0 }) {
    this.turns = Boolean(turns);
    this.scales = Boolean(scales);
    this.inset = inset;
    this.spanX = width - 2 * inset;
    this.spanY = height - 2 * inset;
    this.frame = new Uint16Array(count);
    this.x = new Float32Array(count);
    this.y = new Float32Array(count);
    this.rotation = new Float32Array(count);
    this.scale = new Float32Array(count).fill(1);
    this.speedX = new Float32Array(count);
    this.speedY = new Float32Array(count);
    this.spin = new Float32Array(count);
    /** Runs from 0 to 2 while the scale grows and shrinks again. */
    this.pulse = new Float32Array(count);
    this.pulseSpeed = 1 / 64;

    const random = seededRandom(1);
    const speed = () => (1 + random()) * (random() < 0.5 ? -1 : 1);
    for (let i = 0; i < count; i++) {
      this.frame[i] = random() * art.frames.length;
      this.x[i] = inset + random() * this.spanX;
      this.y[i] = inset + random() * this.spanY;
      this.speedX[i] = speed();
      this.speedY[i] = speed();
      this.spin[i] = speed() / 40;
      this.pulse[i] = random() * 2;
      if (turns) this.rotation[i] = random() * 2 * Math.PI;
    }
  }

  move(i) {
    const { inset, spanX, spanY } = this;
    const x = this.x[i] + this.speedX[i];
    const y = this.y[i] + this.speedY[i];
    this.x[i] = x < inset ? x + spanX : x >= inset + spanX ? x - spanX : x;
    this.y[i] = y < inset ? y + spanY : y >= inset + spanY ? y - spanY : y;
    if (this.turns) this.rotation[i] += this.spin[i];
    if (this.scales) {
      const pulse = this.pulse[i] + this.pulseSpeed;
      this.pulse[i] = pulse < 2 ? pulse : pulse - 2;
      this.scale[i] = MIN_SCALE + SCALE_RANGE * (1 - Math.abs(1 - this.pulse[i]));
    }
  }
}

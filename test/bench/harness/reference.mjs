// A plain scalar rasteriser that shares nothing with any engine.
import { Motion } from '../page/motion.js';
import { loadSheet } from './art.mjs';

/** Adds a texel, premultiplied and weighted, to `sum`. Beyond its frame, the edge repeats. */
function addTexel(sum, image, frame, u, v, weight) {
  const x = frame.x + Math.min(frame.width - 1, Math.max(0, u));
  const y = frame.y + Math.min(frame.height - 1, Math.max(0, v));
  const at = 4 * (y * image.width + x);
  const alpha = (image.data[at + 3] / 255) * weight;
  for (let channel = 0; channel < 3; channel++) sum[channel] += image.data[at + channel] * alpha;
  sum[3] += alpha;
}

function sampleBilinear(sum, image, frame, u, v) {
  const left = Math.floor(u - 0.5);
  const top = Math.floor(v - 0.5);
  const across = u - 0.5 - left;
  const down = v - 0.5 - top;
  addTexel(sum, image, frame, left, top, (1 - across) * (1 - down));
  addTexel(sum, image, frame, left + 1, top, across * (1 - down));
  addTexel(sum, image, frame, left, top + 1, (1 - across) * down);
  addTexel(sum, image, frame, left + 1, top + 1, across * down);
}

function sampleNearest(sum, image, frame, u, v) {
  addTexel(sum, image, frame, Math.floor(u), Math.floor(v), 1);
}

/** The scene after `steps` frames, as RGB floats in device pixels. `sampling` is 'linear' or 'nearest'. */
export function drawReference(scene, steps, sampling) {
  const { image, frames } = loadSheet(scene.art);
  const sample = sampling === 'linear' ? sampleBilinear : sampleNearest;
  const motion = new Motion({ ...scene, art: { frames } });
  const { pixelRatio, alpha } = scene;
  const width = scene.width * pixelRatio;
  const height = scene.height * pixelRatio;
  const background = Buffer.from(scene.background.slice(1), 'hex');
  const pixels = new Float32Array(3 * width * height).map((_, i) => background[i % 3]);
  const sum = new Float64Array(4);

  for (let i = 0; i < scene.count; i++) {
    for (let step = 0; step < steps; step++) motion.move(i);
    const frame = frames[motion.frame[i]];
    const scale = motion.scale[i] * pixelRatio;
    const cos = Math.cos(motion.rotation[i]) / scale;
    const sin = Math.sin(motion.rotation[i]) / scale;
    const centreX = motion.x[i] * pixelRatio;
    const centreY = motion.y[i] * pixelRatio;
    const reach = (Math.hypot(frame.width, frame.height) / 2) * scale;
    for (let y = Math.max(0, Math.floor(centreY - reach)); y < Math.min(height, centreY + reach); y++) {
      for (let x = Math.max(0, Math.floor(centreX - reach)); x < Math.min(width, centreX + reach); x++) {
        const u = (x + 0.5 - centreX) * cos + (y + 0.5 - centreY) * sin + frame.width / 2;
        const v = (y + 0.5 - centreY) * cos - (x + 0.5 - centreX) * sin + frame.height / 2;
        if (u < 0 || v < 0 || u >= frame.width || v >= frame.height) continue;
        sum[0] = sum[1] = sum[2] = sum[3] = 0;
        sample(sum, image, frame, u, v);
        for (let channel = 0, at = 3 * (y * width + x); channel < 3; channel++, at++) {
          pixels[at] = pixels[at] * (1 - sum[3] * alpha) + sum[channel] * alpha;
        }
      }
    }
  }
  return { width, height, pixels };
}

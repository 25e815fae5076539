import { expect, test } from 'vitest';
import { isCutOff } from '../../../src/worker/features/images/formats/image-header.js';
import { png } from '../../fixtures/assets/files.js';

test('a PNG or JPEG is cut off if it lacks its end mark, whatever follows that', () => {
  const whole = png(2, 2, [1, 2, 3, 4]);
  const files = [whole, Buffer.concat([whole, Buffer.alloc(99)]), whole.subarray(0, -12)];
  expect(files.map((bytes) => isCutOff(bytes, 'png'))).toEqual([false, false, true]);
  const jpegs = ['ffd8ffda01ffd900', 'ffd8ffda01ff00d9'].map((hex) => Buffer.from(hex, 'hex'));
  expect(jpegs.map((bytes) => isCutOff(bytes, 'jpeg'))).toEqual([false, true]);
});

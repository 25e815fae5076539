import { expect, test } from 'vitest';
import { Track } from '../../../src/worker/features/meshes/track';

const pointsOf = ({ points, length }) =>
  Array.from({ length: length / 3 }, (_, at) => [...points.slice(at * 3, at * 3 + 3)]);

function walk(ms, ticks, dt, xAt) {
  const track = new Track();
  for (let tick = 0; tick <= ticks; tick++) {
    track.now = tick * dt;
    track.record({ x: xAt(track.now), y: 0 }, ms);
  }
  return pointsOf(track);
}

test('a long track keeps its ends and its order within a bounded number of points', () => {
  const points = walk(1e9, 20_000, 16, (time) => time);
  expect(points.length).toBeLessThanOrEqual(1024);
  expect([points[0][0], points.at(-1)[0]]).toEqual([0, 320_000]);
  expect(points.every(([time, x], at) => time === x && (at === 0 || time > points[at - 1][0]))).toBe(true);
});

test('a short pause is no rest, and a long one is two points in one place', () => {
  const pausingFor = (pause) =>
    walk(1000, 2 + pause / 10, 10, (time) => (time > 10 + pause ? 2 : Math.sign(time)));
  expect(pausingFor(30).map(([time]) => time)).toEqual([0, 10, 50]);
  expect(pausingFor(200).map(([time]) => time)).toEqual([0, 10, 210, 220]);
});

test('a track that has rested for its whole time is one point', () => {
  expect(walk(100, 20, 10, (time) => Math.min(time, 100))).toEqual([[200, 100, 0]]);
});

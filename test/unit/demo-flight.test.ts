import { expect, test } from 'vitest';
import { Flight } from '../../demo/scenes/dashboard/flight';

test("a landing of the demo's is counted only after a sample at the port itself", () => {
  const flight = new Flight('ST 100');
  let landings = 0;
  for (let sample = 0; sample < 2000; sample++) {
    const { pose, route } = flight;
    if (!flight.advance(250)) continue;
    landings++;
    expect([pose.x, pose.y]).toEqual([route.to.x, route.to.y]);
    expect(flight.route.from).toBe(route.to);
  }
  expect(landings).toBeGreaterThan(5);
});

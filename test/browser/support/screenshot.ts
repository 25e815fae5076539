import { PNG } from 'pngjs';

/** What the browser really shows, as a function from a device pixel to its [r, g, b]. */
export async function screenshot(page, options = {}) {
  const { data, width } = PNG.sync.read(Buffer.from(await page.screenshot(options)));
  return (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

/** Lets the page lay itself out and run its observers. */
export function frames(page, count = 3) {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);
}

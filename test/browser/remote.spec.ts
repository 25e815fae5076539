import { expect, test } from './support/fixtures';
import { REMOTE_PATHS } from './support/remote-paths.js';
import { runRemotePath } from './support/remote-server.mjs';

REMOTE_PATHS.forEach(({ name, expected }, index) => {
  test(name, async ({ page }) => expect(await runRemotePath(page, index)).toEqual(expected));
});

test("a thread's button is in the page's accessibility tree, and the thread hears the pointer and the keys", async ({
  page,
}) => {
  await page.evaluate(async () => {
    const { attachThread } = await import('./threads.js');
    window.thread = await attachThread(await makeStage());
    await thread(() => {
      self.clicks = 0;
      const access = { role: 'button', label: 'Launch' };
      stage.add({ width: 40, height: 40, fill: 'red', access }).on('click', () => clicks++);
      return stage.flush();
    });
  });
  const heard = () => page.evaluate(() => thread(() => clicks));
  await page.getByRole('button', { name: 'Launch' }).press('Enter');
  await expect.poll(heard).toBe(1);
  await page.mouse.click(20, 20);
  await expect.poll(heard).toBe(2);
});

test("a thread knows the stage's size, also once that has changed", async ({ page }) => {
  await page.evaluate(async () => {
    const { attachThread } = await import('./threads.js');
    const stage = await makeStage({ width: undefined });
    window.thread = await attachThread(stage);
    stage.canvas.parentNode.style.width = '300px';
  });
  await expect.poll(() => page.evaluate(() => thread(() => [stage.width, stage.height]))).toEqual([300, 100]);
});

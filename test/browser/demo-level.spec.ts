import { expect, test } from './support/demo';

test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

test.beforeEach(async ({ page }) => {
  await page.goto('#level');
  await expect(page.locator('#buttons')).toHaveText('0 of 11');
});

test('keys run the spool over the hill, and a restart puts the buttons back', async ({ page }) => {
  // A held key repeats, and the stage hears keys only once the game has asked about them.
  const runOn = () => page.keyboard.down('ArrowRight').then(() => page.textContent('#buttons'));
  await expect.poll(runOn).toBe('3 of 11');
  await page.keyboard.up('ArrowRight');
  await page.tap('#restart');
  await expect(page.locator('#buttons')).toHaveText('0 of 11');
});

test('a thumb on the right arrow does the same', async ({ page }) => {
  const { x, y, height } = await page.locator('#stage').boundingBox();
  const scale = height / 640;
  const touchPoints = [{ x: x + 230 * scale, y: y + 560 * scale }];
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await expect(page.locator('#buttons')).toHaveText('3 of 11');
});

// Runs in the page, since these pictures are too large to send back.

/** Draws the layers of a map that show, without its background colour, from the corner of its first cell. */
export async function drawMap(url, { level, x = 0, y = 0, area, ms = 0, ...options }) {
  const stage = await makeStage({ ...options, pixelRatio: 1, sampling: 'nearest' });
  const map = await stage.loadMap(url, { level });
  const { column, row } = area ?? map.area;
  const world = stage.add({ x: x - column * map.cellWidth, y: y - row * map.cellHeight });
  for (const layer of map.layers) if (layer.visible) world.add({ tilemap: layer });
  if (ms > 0) await stage.flush().then(() => stage.step(ms));
  const picture = await stage.snapshot();
  await stage.destroy();
  return picture;
}

/**
 * The first few pixels at which a map differs from the PNG at `pictureUrl`, by more than rounding. With `slack`, a
 * pixel may lie between the colours that many pixels around, as where an image falls between texels.
 */
export async function differences(url, pictureUrl, { slack = 0, ...options } = {}) {
  const bitmap = await createImageBitmap(await (await fetch(pictureUrl)).blob(), {
    colorSpaceConversion: 'none',
  });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  const theirs = context.getImageData(0, 0, width, height);
  const ours = await drawMap(url, { width, height, ...options });
  const premultiplied = ([red, green, blue, alpha]) =>
    [red, green, blue, 255].map((level) => (level * alpha) / 255);
  const steps = Array.from({ length: 2 * slack + 1 }, (_, at) => at - slack);
  const agrees = (x, y) => {
    const near = steps.flatMap((across) => steps.map((down) => pixel(theirs, x + across, y + down)));
    const colors = near.filter((color) => color.length > 0).map(premultiplied);
    return premultiplied(pixel(ours, x, y)).every((level, channel) => {
      const levels = colors.map((color) => color[channel]);
      return level >= Math.min(...levels) - 4 && level <= Math.max(...levels) + 4;
    });
  };
  const [a, b] = [ours, theirs].map(({ data }) => new Int32Array(data.buffer));
  const wrong = b.some(Boolean) ? [] : ['The reference is blank.'];
  for (let at = 0; at < a.length && wrong.length < 5; at++) {
    if (a[at] === b[at]) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    if (!agrees(x, y))
      wrong.push(`${x}, ${y} is [${pixel(ours, x, y)}] and should be [${pixel(theirs, x, y)}]`);
  }
  return wrong;
}

import { type Frame, Sprite } from 'spritethread/worker';

type Area = Record<'x' | 'y' | 'width' | 'height', number>;

const probe = new Sprite();

/** A sprite with no anchor of its own takes its frame's pivot. */
export function pivotOf(frame: Frame): number[] {
  probe.image = frame;
  return [probe.anchorX, probe.anchorY];
}

/** Props that fit these frames in an area, lined up on their pivots. */
export function fit(
  frames: readonly Frame[],
  area: Area,
  { smooth, pixelRatio }: { smooth: boolean; pixelRatio: number },
) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const frame of frames) {
    const [x, y] = pivotOf(frame);
    left = Math.min(left, -x * frame.width);
    top = Math.min(top, -y * frame.height);
    right = Math.max(right, (1 - x) * frame.width);
    bottom = Math.max(bottom, (1 - y) * frame.height);
  }
  const [width, height] = [right - left || 1, bottom - top || 1];
  const room = Math.min(area.width / width, area.height / height);

  // Pixel art is crisp only if each of its pixels covers whole device pixels.
  const snap = (value: number): number =>
    Math.floor(value * pixelRatio) / pixelRatio;
  const crisp = !smooth && snap(room) > 0;
  const scale = crisp ? snap(room) : Math.min(room, 4);
  return {
    x: snap(area.x + (area.width - width * scale) / 2) - left * scale,
    y: snap(area.y + (area.height - height * scale) / 2) - top * scale,
    scaleX: scale,
    scaleY: scale,
    sampling: crisp ? 'nearest' : 'linear',
  } as const;
}

import {
  type Animation,
  type Frame,
  play,
  Sprite,
  type Stage,
  serve,
} from 'spritethread/worker';
import 'spritethread/worker/maps';
import 'spritethread/worker/rich-text';
import 'spritethread/worker/viewport';
import { CORAL, NIGHT } from '../../art/index.js';
import { fit, pivotOf } from './fit.js';

const MARGIN = 10;

/** An animation, with every frame of its file beside or below it. */
class Gallery extends Sprite {
  readonly grid = this.add({});
  readonly preview = this.add({});
  readonly pivot = this.add({
    shape: 'M-7 0H7M0-7V7',
    stroke: CORAL,
    strokeWidth: 2,
    visible: false,
  });
  frames: readonly Frame[] = [];
  playing: readonly Frame[] = [];
  style = { smooth: false, pixelRatio: 1 };

  show(frames: readonly Frame[], smooth: boolean): void {
    this.frames = frames;
    this.style.smooth = smooth;
    this.placeGrid();
  }

  play(animation: Animation): void {
    this.playing = animation.frames;
    this.preview.paused = false;
    this.preview.run(play(animation, { loop: true }));
    this.placePreview();
  }

  clear(): void {
    this.playing = [];
    this.preview.set({ image: null });
    this.pivot.visible = false;
    this.show([], false);
  }

  pause(): void {
    this.preview.paused = true;
  }

  arrange(pixelRatio: number): void {
    this.style.pixelRatio = pixelRatio;
    this.placeGrid();
    this.placePreview();
  }

  /** The preview's part of the stage, and the grid's. */
  private areas() {
    const { width, height } = this.stage as Stage;
    const [x, y] = width > height ? [0.42 * width, 0] : [0, 0.42 * height];
    const inset = (x: number, y: number, right: number, bottom: number) => ({
      x: x + MARGIN,
      y: y + MARGIN,
      width: right - x - 2 * MARGIN,
      height: bottom - y - 2 * MARGIN,
    });
    return [inset(0, 0, x || width, y || height), inset(x, y, width, height)];
  }

  private placePreview(): void {
    if (this.playing.length === 0) return;
    const props = fit(this.playing, this.areas()[0], this.style);
    const visible = this.playing.some((frame) => pivotOf(frame).some(Boolean));
    this.preview.set(props);
    this.pivot.set({ x: props.x, y: props.y, visible });
  }

  private placeGrid(): void {
    const { frames, grid } = this;
    const { x, y, width, height } = this.areas()[1];
    let columns = 3;
    const rows = (): number => Math.ceil(frames.length / columns);
    while ((rows() * width) / columns > Math.max(1, height)) columns++;
    const pitch = width / columns;
    const top = y + (height - rows() * pitch) / 2;

    for (const child of grid.children) child.destroy();
    frames.forEach((image, i) => {
      const square = (size: number) => ({
        x: x + pitch * ((i % columns) + (1 - size) / 2),
        y: top + pitch * (Math.floor(i / columns) + (1 - size) / 2),
        width: size * pitch,
        height: size * pitch,
      });
      const cell = grid.add({ cursor: 'pointer' });
      cell.add({
        ...square(0.94),
        fill: `${NIGHT}28`,
        cornerRadius: pitch / 10,
      });
      cell.add({ image, ...fit([image], square(0.8), this.style) });
      cell.on('click', () => {
        this.play({ frames: [image] });
        this.emit('pick', image);
      });
    });
  }
}

export const sprites = serve({ Gallery });

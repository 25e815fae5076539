// What only the worker exports.
import * as api from 'spritethread/worker';
import { type Batch, type Frame, type HeadlessStage, Sprite, type Stage } from 'spritethread/worker';
import { a, type Fits, gives, type Has, ok, type Same } from './checks.js';
import type { SPRITE_NAMES } from './names.js';
import type * as was from './shapes.js';

type Props = was.Props<Frame>;
type Context = OffscreenCanvasRenderingContext2D;
type Transform = Record<'a' | 'b' | 'c' | 'd' | 'x' | 'y', number>;

// A new name on Sprite would clash with some user's subclass. Symbols cannot.
type Name = (typeof SPRITE_NAMES)[number] | '$builtIn';
ok<Exclude<keyof Sprite, Name | symbol> | Exclude<Name, keyof Sprite>>();

interface Parent {
  children: readonly Sprite[];
  addBatch: (count: number, props?: was.BatchProps<Frame>) => Batch;
  after: (ms: number, callback: () => void) => was.Off;
  every: (ms: number, callback: () => void) => was.Off;
  emit: (name: string, data?: unknown) => void;
}

interface SpriteMembers<Self> extends Parent, was.Accessors {
  action: (dt: number) => void;
  onEnter: (stage: Stage) => void;
  onLeave: (stage: Stage) => void;
  transform: (matrix: Transform) => void;
  paint: (context: Context) => void;
  parent: Sprite | null;
  stage: Stage | null;
  destroyed: boolean;
  set: (props: Props) => Self;
  get: () => was.State & api.SpriteState;
  remove: () => void;
  destroy: () => void;
  run: (action: api.Action, options?: was.RunOptions) => api.Run;
  glide: (to: was.Rates, ms: number) => void;
  invalidate: () => void;
  toStage: (x?: number, y?: number) => was.Point;
  toLocal: (x: number, y: number) => was.Point;
  overlaps: (other: Sprite) => boolean;
  overlapping: (tag: string) => Sprite[];
  toJSON: () => unknown;
}

interface BatchMembers {
  count: number;
  set: (props: was.BatchProps<Frame> | Props, start?: number) => Batch;
  glide: (to: was.BatchNumbers, ms: number, start?: number) => void;
  resize: (count: number) => void;
}

interface StageMembers extends Parent, Record<'width' | 'height' | 'timeScale', number> {
  camera: Sprite;
  reducedMotion: boolean;
  pointer: (was.Point & { down: boolean }) | null;
  isKeyDown: (key: string) => boolean;
  pick: (x: number, y: number) => { target: Sprite; index: number | undefined } | null;
  onCollision: (a: string, b: string, listener: (a: Sprite, b: Sprite) => void) => was.Off;
  toWorld: (x: number, y: number) => was.Point;
  unload: (assets: was.Assets<Frame | was.Loaded>) => void;
}

ok<Has<Sprite, SpriteMembers<Sprite>>>();
ok<Has<Plane, SpriteMembers<Plane>>>();
ok<Has<Batch, BatchMembers> | Fits<Batch, Sprite>>();
ok<Has<Stage, StageMembers>>();
ok<Has<HeadlessStage, { step: (ms: number) => void }> | Fits<HeadlessStage, Stage>>();
ok<Has<typeof api, { createScene: (options?: { width?: number; height?: number }) => HeadlessStage }>>();
ok<Has<Frame, { toJSON: () => was.Frame }>>();
ok<Same<api.PaintContext, Context> | Same<api.Transform, Transform>>();

// Generic and overloaded methods are checked by calling them.
const stage = a<Stage>();
const sprite = new Sprite(a<Props | undefined>());

gives<Sprite[]>([new Sprite(), stage.add(), sprite.add(), stage.add(a<Props>()), sprite.add(a<Props>())]);
gives<Plane[]>([stage.add(a<Plane>()), sprite.add(a<Plane>())]);
gives<was.Off[]>([
  stage.on(a<was.PointerName>(), (event) => gives<was.PointerEvent<Sprite>>(event)),
  stage.on('wheel', (event) => gives<was.WheelEvent<Sprite>>(event)),
  stage.on(a<'keydown' | 'keyup'>(), (event) => gives<was.KeyEvent<Sprite>>(event)),
  stage.on(a<string>(), (event) => gives<was.Event<Sprite>>(event)),
  stage.on<number>('score', (event) => gives<was.Event<Sprite, number>>(event)),
  sprite.on(a<was.PointerName>(), (event) => gives<was.PointerEvent<Sprite>>(event)),
  sprite.on('wheel', (event) => gives<was.WheelEvent<Sprite>>(event)),
  sprite.on(a<'keydown' | 'keyup'>(), (event) => gives<was.KeyEvent<Sprite>>(event)),
  sprite.on(a<string>(), (event) => gives<was.Event<Sprite>>(event)),
  sprite.on<number>('score', (event) => gives<was.Event<Sprite, number>>(event)),
]);

// Only an assignment sees a setter.
const props = a<was.Accessors<Frame>>();
stage.timeScale = a<number>();
sprite[a<was.PlainNumber | was.Automatic>()] = a<number>();
sprite[a<was.Switch>()] = a<boolean>();
sprite[a<'shape' | 'text' | 'cursor'>()] = props.text;
sprite[a<'fill' | 'stroke'>()] = props.fill;
sprite.image = props.image;
sprite.tint = props.tint;
sprite.font = props.font;
sprite.wrapWidth = props.wrapWidth;
sprite.blend = props.blend;
sprite.sampling = props.sampling;
sprite.textAlign = props.textAlign;
sprite.textDirection = props.textDirection;
sprite.hitArea = props.hitArea;
sprite.nineSlice = props.nineSlice;
sprite.tags = props.tags;
sprite.particles = props.particles;

/** A field may give a prop its default, which the compiler forbids if the prop is declared as an accessor. */
export class Defaults extends Sprite {
  override x = 5;
  override width = 8;
  override visible = false;
  override image = 'plane.png';
  override tint = 0xff0000;
  override fill = 'red';
  override stroke = 'blue';
  override shape = 'rect';
  override text = 'Plane';
  override blend = 'add' as const;
  override hitArea = 'alpha' as const;
  override tags = ['plane'];
  override particles = { burst: 1 };
}

/** Its own members have names that a later version might well want. */
class Plane extends Sprite {
  points = 0;
  mask = 0xff;
  data = new Map<string, number>();
  bounds = 'none';
  body = { fuel: 1 };
  name = 7;
  id = 'plane';
  speed = 0.2;
  shadow = true;
  private node = 0;
  protected state = 'idle';

  constructor(
    props: api.Props | undefined,
    readonly callSign: string,
  ) {
    super(props);
  }

  line(index: number): string {
    return this.callSign.repeat(index);
  }

  move(steps: number): number {
    this.node += steps;
    return this.node;
  }

  async filter(image: Frame, others: Sprite[]): Promise<{ leader: Plane; images: Frame[] }> {
    return { leader: this, images: others.map(() => image) };
  }

  override action(_dt: number): void {}
  override onEnter(_stage: Stage): void {}
  override onLeave(_stage: Stage): void {}
  override transform(_matrix: Transform): void {}
  override paint(_context: Context): void {}
}

api.serve();
export const sprites = api.serve({ Plane, Defaults, Sprite });
gives<typeof Plane>(sprites.Plane);

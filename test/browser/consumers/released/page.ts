// What only the page's entry points export.

import type { BatchHandle, Frame, SpriteHandle, SpriteThreadError, Stage } from 'spritethread';
import * as api from 'spritethread';
import { SpriteStageElement } from 'spritethread/element';
import * as react from 'spritethread/react';
import { a, type Fits, gives, type Has, ok, type Takes } from './checks.js';
import type { sprites } from './scene.worker.js';
import type * as was from './shapes.js';

type Classes = typeof sprites;
type Props = was.Props<Frame>;
type Renderer = 'webgl2' | 'software' | 'canvas2d';
type ImageElement = HTMLImageElement | HTMLCanvasElement;
type Capture = { wheel?: boolean; touch?: boolean; keys?: readonly string[] | boolean };

interface Options extends Partial<Record<'width' | 'height' | 'pixelRatio' | 'timeout', number>> {
  fit?: 'none' | 'contain' | 'cover' | 'fill';
  background?: was.Color;
  renderer?: 'auto' | Renderer;
  sampling?: 'linear' | 'nearest';
  autoStart?: boolean;
  worker?: () => Worker;
  share?: boolean;
  signal?: AbortSignal;
  whenHidden?: 'pause' | 'run';
  reducedMotion?: 'auto' | 'reduce' | 'ignore';
  label?: string;
  overlay?: boolean;
  capture?: Capture;
}

interface Stats extends Record<'ticks' | 'draws' | 'sprites' | 'dropped' | 'busy', number> {
  renderer: Renderer;
  rendererReason: string;
}

interface StageMembers extends Record<'width' | 'height' | 'timeScale', number> {
  camera: SpriteHandle;
  canvas: HTMLCanvasElement;
  destroyed: boolean;
  fromClient: (x: number, y: number) => was.Point;
  start: (interval?: number) => void;
  stop: () => void;
  step: (ms: number) => Promise<void>;
  flush: () => Promise<void>;
  snapshot: () => Promise<ImageData>;
  stats: () => Promise<Stats & api.Stats>;
  addBatch: (count: number, props?: was.BatchProps<Frame>) => BatchHandle;
  onCollision: (a: string, b: string, listener: (a: SpriteHandle, b: SpriteHandle) => void) => was.Off;
  pick: (x: number, y: number) => Promise<{ target: SpriteHandle; index: number | undefined } | null>;
  toWorld: (x: number, y: number) => Promise<was.Point>;
  debug: (options?: { stats?: boolean; bounds?: boolean }) => void;
  dump: () => Promise<string>;
  destroy: () => Promise<void>;
  unload: (assets: was.Assets<Frame | was.Loaded>) => Promise<void>;
  // The page also loads from elements.
  loadImage: (source: ImageElement) => unknown;
  loadAtlas: (source: string, options: was.AtlasOptions<ImageElement>) => unknown;
  loadGrid: (source: ImageElement, options: was.GridOptions) => unknown;
  loadAnimation: (source: HTMLImageElement) => unknown;
}

interface HandleMembers<Self> {
  destroyed: boolean;
  set: (props: Props) => Self;
  get: () => Promise<was.State & api.SpriteState>;
  addBatch: StageMembers['addBatch'];
  remove: () => void;
  destroy: () => void;
  run: (action: api.Action, options?: was.RunOptions) => api.Run;
  glide: (to: was.Rates, ms: number) => void;
  toStage: (x?: number, y?: number) => Promise<was.Point>;
  toLocal: (x: number, y: number) => Promise<was.Point>;
  overlaps: (other: SpriteHandle | BatchHandle | typeof plane) => Promise<boolean>;
  overlapping: (tag: string) => Promise<SpriteHandle[]>;
  toJSON: () => unknown;
}

interface BatchMembers {
  count: number;
  set: (props: was.BatchProps<Frame> | Props, start?: number) => BatchHandle;
  glide: (to: was.BatchNumbers, ms: number, start?: number) => void;
  resize: (count: number) => void;
}

ok<Takes<api.StageOptions, Options>>();
ok<Takes<Extract<api.StageOptions['capture'], object>, Capture>>();
ok<Has<typeof api, { createStage: (element: HTMLElement, options?: Options) => Promise<unknown> }>>();
ok<Has<api.Stats, Stats>>();
ok<Has<Stage, StageMembers>>();
ok<Has<SpriteHandle, HandleMembers<SpriteHandle>>>();
ok<Has<typeof plane, HandleMembers<typeof plane>>>();
ok<Has<BatchHandle, BatchMembers> | Fits<BatchHandle, SpriteHandle>>();
ok<Fits<ImageElement, api.ImageSource> | Fits<was.AtlasOptions<ImageElement>, api.AtlasOptions>>();

// Generic and overloaded methods are checked by calling them.
const stage = await api.createStage(document.body);
const sprite = stage.add();
stage.timeScale = a<number>();

gives<Stage>(stage);
gives<SpriteHandle[]>([sprite, sprite.add(), stage.add(a<Props>()), sprite.add(a<Props>())]);
gives<BatchHandle[]>([stage.add(a<BatchHandle>()), sprite.add(a<BatchHandle>())]);
gives<was.Off[]>([
  stage.on('error', (error) => gives<SpriteThreadError>(error)),
  stage.on(a<was.PointerName>(), (event) => gives<was.PointerEvent<SpriteHandle>>(event)),
  stage.on('wheel', (event) => gives<was.WheelEvent<SpriteHandle>>(event)),
  stage.on(a<'keydown' | 'keyup'>(), (event) => gives<was.KeyEvent<SpriteHandle>>(event)),
  stage.on(a<string>(), (event) => gives<was.Event<SpriteHandle>>(event)),
  stage.on<number>('score', (event) => gives<was.Event<SpriteHandle, number>>(event)),
  sprite.on(a<was.PointerName>(), (event) => gives<was.PointerEvent<SpriteHandle>>(event)),
  sprite.on('wheel', (event) => gives<was.WheelEvent<SpriteHandle>>(event)),
  sprite.on(a<'keydown' | 'keyup'>(), (event) => gives<was.KeyEvent<SpriteHandle>>(event)),
  sprite.on(a<string>(), (event) => gives<was.Event<SpriteHandle>>(event)),
  sprite.on<number>('score', (event) => gives<was.Event<SpriteHandle, number>>(event)),
  sprite.watch(a<readonly (keyof was.State)[]>(), (values) => gives<was.State>(values)),
  sprite.watch(['stageX', 'stageY'], ({ stageX, stageY }) => gives<number[]>([stageX, stageY]), {
    interval: a<number>(),
  }),
]);

// Without the worker's types, any name and arguments pass.
stage.spawn(a<string>()).call(a<string>());
sprite.spawn(a<string>(), a<Props>(), a<unknown>()).call(a<string>(), a<unknown>(), a<unknown>());

const typed = await api.createStage<Classes>(document.body, a<Options>());
const plane = typed.spawn('Plane', a<Props>(), 'Ark');
type Plane = SpriteHandle<InstanceType<Classes['Plane']>, Classes>;
gives<Stage<Classes>>(typed);
gives<Plane[]>([
  plane,
  typed.add(plane),
  plane.add(plane),
  typed.add().add().spawn('Plane', undefined, 'Ark'),
]);
typed.spawn('Defaults').spawn('Sprite');
gives<string>(await plane.call('line', 1));
gives<number>(await plane.call('move', 1));
gives<{ leader: Plane; images: Frame[] }>(await plane.call('filter', a<Frame>(), [plane, sprite]));

// The element

interface ElementMembers
  extends Record<'connectedCallback' | 'disconnectedCallback' | 'attributeChangedCallback', () => void> {
  stage: Stage | null;
  sprite: SpriteHandle | null;
  run: api.Run | null;
  ready: Promise<Stage>;
}
type ElementOptions = Omit<Options, 'signal' | 'share'>;

ok<Has<SpriteStageElement, ElementMembers>>();
ok<Takes<NonNullable<SpriteStageElement['options']>, ElementOptions>>();
document.createElement('sprite-stage').options = a<ElementOptions>();
gives<SpriteStageElement>(document.createElement('sprite-stage'));
gives<HTMLElement>(new SpriteStageElement());
gives<string[]>(SpriteStageElement.observedAttributes);

// The hook

type HookOptions = Omit<Options, 'signal'> & { onError?: (error: SpriteThreadError) => void };
interface HookResult<Made> {
  ref: (element: HTMLElement | null) => void;
  stage: Made | null;
  error: SpriteThreadError | null;
}

ok<Takes<react.UseStageOptions, HookOptions>>();
ok<Has<react.UseStageResult, HookResult<Stage>>>();
ok<Has<react.UseStageResult<Classes>, HookResult<Stage<Classes>>>>();
ok<Has<typeof react, { useStage: (options?: HookOptions) => unknown }>>();

export function useScene(): void {
  gives<react.UseStageResult>(react.useStage());
  gives<react.UseStageResult<Classes>>(react.useStage<Classes>(a<HookOptions>()));
}

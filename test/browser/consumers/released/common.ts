// What both threads export. The test compiles it a second time, against the worker's entry point.
import * as api from 'spritethread';
import { a, type Fits, gives, type Has, ok, type Same, type Takes } from './checks.js';
import type { ERROR_CODES } from './names.js';
import type * as was from './shapes.js';

type Frame = api.Frame;
type Action = api.Action;
type Sprite = api.Stage['camera'];

// Props

ok<Takes<api.Props, was.Props<Frame>>>();
ok<Takes<api.BatchProps, was.BatchProps<Frame>>>();
ok<Has<api.SpriteState, was.State>>();
ok<Fits<api.SpriteState, api.Props>>();
// These go both ways: a program passes them, and reads them back.
ok<Takes<api.Emitter, was.Emitter<Frame>> | Has<api.Emitter, was.Emitter<was.Frame>>>();
ok<Same<api.Color, was.Color> | Same<api.Point, was.Point>>();

// Actions

interface Builders {
  tween: (to: was.TweenTargets, ms: number, easing?: was.Easing) => Action;
  wait: (ms: number) => Action;
  sequence: (...actions: Action[]) => Action;
  parallel: (...actions: Action[]) => Action;
  repeat: (action: Action, times?: number) => Action;
  yoyo: (action: Action) => Action;
  stagger: (sprites: readonly was.SpriteReference[], action: Action, ms: number) => Action;
  play: (animation: was.Animation<Frame> | readonly Frame[], options?: was.PlayOptions) => Action;
  keyframes: (frames: readonly was.Keyframe[], ms: number, easing?: was.Easing) => Action;
  spring: (to: was.NumericTargets, options?: was.SpringOptions) => Action;
  along: (path: string, ms: number, options?: was.AlongOptions) => Action;
  velocity: (rates: was.Rates, ms?: number) => Action;
  follow: (target: was.SpriteReference | 'pointer', options?: was.FollowOptions) => Action;
  set: (props: was.Props<Frame>) => Action;
  emit: (name: string, data?: unknown) => Action;
  spawn: (props: was.Props<Frame>, action?: Action, options?: was.SpawnOptions) => Action;
  destroy: () => Action;
}
ok<Has<typeof api, Builders>>();
api.stagger([a<Sprite>()], api.follow(a<Sprite>()), 1);

type Fields = was.ActionFields<Action, Frame>;
type BrokenActions = {
  [Type in keyof Fields]: Takes<Extract<Action, { type: Type }>, { type: Type } & Fields[Type]>;
};
ok<BrokenActions[keyof Fields]>();

ok<Fits<was.Easing, api.Easing>>();
ok<Takes<api.TweenTargets, was.TweenTargets>>();
ok<Takes<api.Keyframe, was.Keyframe>>();
ok<Takes<api.PlayOptions, was.PlayOptions>>();
ok<Takes<api.SpringOptions, was.SpringOptions>>();
ok<Takes<api.AlongOptions, was.AlongOptions>>();
ok<Takes<api.FollowOptions, was.FollowOptions>>();
ok<Takes<api.SpawnOptions, was.SpawnOptions>>();
ok<Takes<api.RunOptions, was.RunOptions>>();

ok<Has<api.Run, was.Run> | Fits<api.Run, Promise<was.RunResult>>>();
ok<Same<api.RunResult, was.RunResult>>();
a<api.Run>().speed = a<number>();

// Assets

ok<Has<Frame, was.Frame>>();
ok<Has<api.Font, was.Font>>();
ok<Has<api.Atlas, was.Atlas<Frame>>>();
ok<Has<api.Animation, was.Animation<Frame>> | Takes<api.Animation, was.Animation<Frame>>>();
ok<Has<api.LoadProgress, was.LoadProgress>>();
ok<Fits<Frame | api.Atlas | api.Font | was.Loaded, api.Asset>>();
ok<Fits<was.FileSource, api.FileSource> | Fits<was.ImageSource, api.ImageSource>>();
ok<Takes<api.LoadOptions, was.LoadOptions>>();
ok<Takes<api.LoadManyOptions, was.LoadManyOptions>>();
ok<Takes<api.AtlasOptions, was.AtlasOptions<was.ImageSource>>>();
ok<Takes<api.GridOptions, was.GridOptions>>();
ok<Takes<api.FontOptions, was.FontOptions>>();

type Film = api.Animation & was.Loaded;
interface Loader {
  loadImage: (source: was.ImageSource, options?: was.LoadOptions) => Promise<Frame>;
  loadAtlas: (
    source: was.FileSource | object,
    options?: was.AtlasOptions<was.ImageSource>,
  ) => Promise<api.Atlas>;
  loadGrid: (source: was.ImageSource, options: was.GridOptions) => Promise<api.Atlas>;
  loadAnimation: (source: was.FileSource, options?: was.LoadOptions) => Promise<Film>;
  loadFont: (family: string, source: was.FileSource, options?: was.FontOptions) => Promise<api.Font>;
  load: (urls: Record<string, was.FileSource>, options?: was.LoadManyOptions) => Promise<object>;
}
ok<Has<api.Stage, Loader>>();

type Url<Extension extends string> = `a.${Extension}${'' | '?b' | '#c'}`;
const loaded = await a<api.Stage>().load({
  frame: a<Url<'png' | 'jpg' | 'jpeg' | 'webp' | 'avif' | 'svg'>>(),
  atlas: a<Url<'json' | 'xml' | 'atlas'>>(),
  film: a<Url<'gif' | 'apng'>>(),
  font: a<Url<'woff' | 'woff2' | 'ttf' | 'otf'>>(),
  literal: 'a.png',
  other: a<was.FileSource>(),
});
gives<{ frame: Frame; atlas: api.Atlas; film: Film; font: api.Font; literal: Frame }>(loaded);
gives<Frame | api.Atlas | Film | api.Font>(loaded.other);
a<api.Stage>().unload(loaded);

// Events and errors

ok<Has<api.SpriteEvent<Sprite>, was.Event<Sprite>>>();
ok<Has<api.SpriteEvent<Sprite, number>, was.Event<Sprite, number>>>();
ok<Has<api.SpritePointerEvent<Sprite>, was.PointerEvent<Sprite>>>();
ok<Has<api.SpriteWheelEvent<Sprite>, was.WheelEvent<Sprite>>>();
ok<Has<api.SpriteKeyEvent<Sprite>, was.KeyEvent<Sprite>>>();
ok<Has<api.EventMap<Sprite>, was.EventMap<Sprite>>>();

// The one type that is read and may still grow.
type Code = (typeof ERROR_CODES)[number];
ok<Exclude<Code, api.ErrorCode> | Fits<api.ErrorCode, string>>();
ok<Has<api.SpriteThreadError, { code: api.ErrorCode; name: 'SpriteThreadError' }>>();
gives<Error>(new api.SpriteThreadError(a<Code>(), a<string>()));
gives<Error>(new api.SpriteThreadError(a<Code>(), a<string>(), a<unknown>()));

import { isGradient } from '../../shared/color.js';
import { SpriteThreadError } from '../../shared/errors.js';
import type { PartName } from '../../shared/features.js';
import type { Prop, PropName } from '../../shared/props.js';
import { Effect, propOf } from '../../shared/props.js';
import type { Section } from './catalog.js';
import { CATALOG } from './catalog.js';
import type { Feature } from './feature.js';

type Tables = Required<Pick<Feature, 'actions' | 'commands' | 'formats' | 'renderers'>>;
type Listed<Key extends 'looks' | 'layers' | 'entries'> = NonNullable<Feature[Key]>[number][];
/** Gets a part that the worker lacks, and gives how to add it. */
type PartFetcher = (part: PartName) => Promise<() => Promise<void>>;

/**
 * Thrown before anything has changed, so a worker that can fetch the part does, and tries again. The message is for
 * one that cannot.
 */
export class MissingFeature extends SpriteThreadError {
  constructor(
    readonly part: PartName,
    name: string,
  ) {
    const entry = part.replace(/[A-Z]/, '-$&').toLowerCase();
    super(
      'unsupported',
      `This worker lacks the feature for "${name}". Add import 'spritethread/worker/${entry}' to it, or 'spritethread/worker/all'.`,
    );
  }
}

const propsOf = (parts: readonly PartName[]): Set<string> =>
  new Set(parts.flatMap((part) => CATALOG[part].props ?? []));

/** The features that a worker has, merged. */
export class Registry {
  readonly actions: Tables['actions'] = {};
  readonly commands: Tables['commands'] = {};
  readonly formats: Tables['formats'] = {};
  readonly renderers: Tables['renderers'] = {};
  /** In order of precedence. */
  readonly looks: Listed<'looks'> = [];
  readonly layers: Listed<'layers'> = [];
  readonly entries: Listed<'entries'> = [];
  /** By the prop's index. */
  readonly propHandlers: NonNullable<Feature['propHandlers']>[PropName][] = [];
  /** The props whose handlers have `crossed`. */
  readonly trackedProps: Prop[] = [];
  gradients: Feature['gradients'];
  runs: Feature['runs'];
  /** Told of each addition. A part that was fetched counts as loaded once they have all finished. */
  readonly observers = new Set<() => Promise<void>>();
  /** Only the default worker can fetch any part. */
  fetch: PartFetcher | undefined;
  /** Those that a bundler has put in files of their own. */
  readonly splitOff: { [Name in PartName]?: PartFetcher } = {};

  readonly #added = new Set<Feature>();
  readonly #loading = new Map<PartName, Promise<void>>();
  #observed: Promise<unknown> | undefined;
  #absent = Object.keys(CATALOG) as PartName[];
  /** The props of the absent parts. It spares each write of a prop a search. */
  #lackedProps = propsOf(this.#absent);

  get complete(): boolean {
    return this.#absent.length === 0;
  }

  has(feature: Feature): boolean {
    return this.#added.has(feature);
  }

  /** Adds these features, which make up these parts. */
  add(parts: readonly PartName[], ...declarations: Feature[]): void {
    for (const feature of declarations) {
      if (this.has(feature)) continue;
      this.#added.add(feature);
      for (const key of ['actions', 'commands', 'formats', 'renderers'] as const)
        Object.assign(this[key], feature[key]);
      this.entries.push(...(feature.entries ?? []));
      this.layers.push(...(feature.layers ?? []));
      this.looks.push(...(feature.looks ?? []));
      for (const [name, handler] of Object.entries(feature.propHandlers ?? {})) {
        this.propHandlers[propOf(name).index] = handler;
        if (handler.crossed) this.trackedProps.push(propOf(name));
      }
      this.gradients ??= feature.gradients;
      this.runs ??= feature.runs;
      feature.warmUp?.();
    }
    this.looks.sort((a, b) => a.precedence - b.precedence);
    this.layers.sort((a, b) => a.nesting - b.nesting);
    this.#observed = Promise.all([...this.observers].map((observer) => observer()));
    this.#absent = this.#absent.filter((part) => !parts.includes(part));
    this.#lackedProps = propsOf(this.#absent);
  }

  /** Resolves once the worker has the part. */
  async load(part: PartName): Promise<void> {
    if (!this.#absent.includes(part)) return this.#loading.get(part);
    const fetch = this.fetch ?? this.splitOff[part];
    if (!fetch) throw new MissingFeature(part, part);
    const { needs = [] } = CATALOG[part];
    const loading =
      this.#loading.get(part) ??
      Promise.all([fetch(part), ...needs.map((other) => this.load(other))])
        .then(([add]) => add())
        .then(() => this.#observed as Promise<void>)
        .finally(() => this.#loading.delete(part));
    this.#loading.set(part, loading);
    return loading;
  }

  /** The part that declares this name, unless the worker has it. */
  missingFor(section: Section, name: string): PartName | undefined {
    // One whose script has run counts until those who wait for it have had their turn.
    for (const part of this.#loading.keys())
      if (section === 'loads' && CATALOG[part].loads?.includes(name)) return part;
    for (const part of this.#absent) if (CATALOG[part][section]?.includes(name)) return part;
    return undefined;
  }

  /** Throws `MissingFeature` unless the worker has what declares this name. */
  require(section: Section, name: string): void {
    const part = this.missingFor(section, name);
    if (part) throw new MissingFeature(part, name);
  }

  requireProp(prop: Prop, value: unknown): void {
    if (value === prop.initial || value === undefined) return;
    const name = prop.effect & Effect.Color && isGradient(value) ? 'gradient' : prop.name;
    if (this.#lackedProps.has(name)) this.require('props', name);
  }

  /** For props that have been checked. */
  requireProps(props: Readonly<Record<string, unknown>>): void {
    if (this.#lackedProps.size > 0) for (const name in props) this.requireProp(propOf(name), props[name]);
  }
}

export const features = new Registry();

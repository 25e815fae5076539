import type { ActionOf, CountOptions } from '../../../shared/actions/index.js';
import { fail } from '../../../shared/errors.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import type { Timeline } from '../actions/timeline.js';
import type { Track } from '../actions/track.js';
import { Tween } from '../actions/tween.js';

/** Tweens a number, and writes it as the sprite's text. */
export class Count extends Tween {
  readonly #from: number;
  readonly #to: number;
  readonly #format: Intl.NumberFormat;

  constructor(timeline: Timeline, { from, to, ms, options = {} }: ActionOf<'count'>) {
    super(timeline, ms, { text: '' }, options.easing);
    this.#from = from;
    this.#to = to;
    this.#format = formatOf(options);
  }

  protected override apply(): void {
    const { progress } = this;
    const track = this.tracks as Track;
    const value = progress === 1 ? this.#to : this.#from + (this.#to - this.#from) * progress;
    if (track.live) track.put(this.#format.format(value));
  }
}

/** A format takes far longer to make than to use, and the counts of a dashboard mostly share one. */
let latest: { key: string; format: Intl.NumberFormat } | undefined;

function formatOf(options: CountOptions): Intl.NumberFormat {
  const key = JSON.stringify(options);
  if (latest?.key === key) return latest.format;
  const { locale, easing: _easing, ...asked } = options;
  const defaults = {
    maximumFractionDigits: asked.minimumFractionDigits ?? 0,
    // A number just below 0 would round to "-0".
    signDisplay: 'negative',
  } as const;
  try {
    // The platform passes over an option that it does not know. Those that it asks for are the ones that it does.
    const known = ['locale', 'easing'];
    const get = (_: object, name: string): unknown => {
      known.push(name);
      return Reflect.get(asked, name) ?? Reflect.get(defaults, name);
    };
    latest = { key, format: new Intl.NumberFormat(locale, new Proxy({}, { get })) };
    warnOfUnknownOptions('count', options, known);
    return latest.format;
  } catch (error) {
    fail('invalid-action', `count cannot take the options ${key}: ${(error as Error).message}`, error);
  }
}

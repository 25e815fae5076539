// The strings that actions hold.

export const EASING_NAME = /^ease(In|Out|InOut)(Quad|Cubic|Quart|Quint|Sine|Expo|Circ|Back|Elastic|Bounce|)$/;

/** The outline of CSS's `steps()` and `linear()`. The worker reads the rest. */
export const CSS_EASING =
  /^(step-(start|end)|steps\( *[1-9]\d* *(,[ a-z-]+)?\)|linear\([-+\d\s.e%]+,[-+\d\s.e%,]+\))$/;

/** What `'+=10'` or `'-=10'` adds; NaN for anything else. */
export function offsetOf(value: unknown): number {
  return typeof value === 'string' && /^[+-]=\S/.test(value) ? +value.slice(2) * +`${value[0]}1` : NaN;
}

import { GamepadTracker } from '../../shared/gamepad.js';
import type { Input } from '../../shared/input.js';
import type { OwnerWindow } from '../layout/owner-window.js';
import type { Link } from '../transport/link.js';

/** Forwards gamepads until `signal` fires. */
export function forwardGamepads(link: Link, owner: OwnerWindow, signal: AbortSignal): void {
  if (signal.aborted) return;
  const send = (input: Input): void => {
    const mergeKey = input.type === 'gamepadmove' ? `gamepad ${input.fields.pad}` : undefined;
    // A listener that has been added since the last one went must not hear of an end with no beginning.
    link.send('input', [{ ...input, silent: signal.aborted }], { mergeKey, urgent: true });
  };
  signal.addEventListener(
    'abort',
    owner.follow((window, left) => pollWhileConnected(window, left, send)),
  );
}

/** A permissions policy makes it throw, and an insecure page may lack it. */
function gamepadsOf({ navigator }: Window): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

/** The DOM has no events for buttons and sticks, so they are read at each refresh. */
function pollWhileConnected(window: Window, signal: AbortSignal, send: (input: Input) => void): void {
  const trackers: GamepadTracker[] = [];
  let blurred = false;
  let request = 0;

  const poll = (): void => {
    window.cancelAnimationFrame(request);
    const pads = signal.aborted ? [] : gamepadsOf(window);
    const isAway = blurred || window.document.hidden;
    let anyConnected = false;
    for (let index = 0; index < Math.max(pads.length, trackers.length); index++) {
      const pad = pads[index];
      trackers[index] ??= new GamepadTracker(index, send);
      if (!pad?.connected) trackers[index].disconnect();
      else if (isAway) trackers[index].release();
      else {
        trackers[index].update(pad);
        anyConnected = true;
      }
    }
    if (anyConnected) request = window.requestAnimationFrame(poll);
  };
  const onFocusChange = ({ type }: Event): void => {
    blurred = type === 'blur';
    poll();
  };

  window.addEventListener('gamepadconnected', poll, { signal });
  window.addEventListener('gamepaddisconnected', poll, { signal });
  window.addEventListener('blur', onFocusChange, { signal });
  window.addEventListener('focus', onFocusChange, { signal });
  window.document.addEventListener('visibilitychange', poll, { signal });
  signal.addEventListener('abort', poll);
  poll();
}

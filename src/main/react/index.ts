import { useEffect, useRef, useState } from 'react';
import type { ServedClasses, UntypedClasses } from '../handles/remote-types.js';
import { createStage, type SpriteThreadError, type Stage, type StageOptions } from '../index.js';

export interface UseStageOptions extends Omit<StageOptions, 'signal'> {
  /** Hears every error, in place of the console. */
  onError?: (error: SpriteThreadError) => void;
}

export interface UseStageResult<Classes extends ServedClasses = UntypedClasses> {
  /** For the container's `ref`. */
  ref: (element: HTMLElement | null) => void;
  /** Null until it is ready, and after it has failed. */
  stage: Stage<Classes> | null;
  /** Why the stage could not start, or was lost. */
  error: SpriteThreadError | null;
}

/** One stage's time in one element. */
interface Mount {
  readonly element: HTMLElement;
  readonly key: string;
  readonly ending: AbortController;
  wanted: boolean;
}

/**
 * A stage that lives as long as the component. Options may be written inline: a new value makes a new stage,
 * but a new function does not.
 */
export function useStage<Classes extends ServedClasses = UntypedClasses>(
  options: UseStageOptions = {},
): UseStageResult<Classes> {
  const [element, ref] = useState<HTMLElement | null>(null);
  const [outcome, setOutcome] = useState<{
    of: Mount;
    stage?: Stage<Classes>;
    error?: SpriteThreadError;
  }>();
  const latestOptions = useRef(options);
  const latestMount = useRef<Mount | null>(null);
  const key = JSON.stringify(options);

  useEffect(() => {
    latestOptions.current = options;
  });

  useEffect(() => {
    if (!element) return;
    const begin = (): Mount => {
      const of = { element, key, ending: new AbortController(), wanted: true };
      const { signal } = of.ending;
      const { onError: _, ...stageOptions } = latestOptions.current;
      const report = (error: SpriteThreadError, fatal: boolean): void => {
        if (signal.aborted) return;
        if (fatal) setOutcome({ of, error });
        (latestOptions.current.onError ?? console.error)(error);
      };
      createStage<Classes>(element, { ...stageOptions, signal }).then(
        (stage) => {
          stage.on('error', (error) => report(error, stage.destroyed));
          if (!signal.aborted) setOutcome({ of, stage });
        },
        (error) => report(error, true),
      );
      return of;
    };

    const previous = latestMount.current;
    const mount = previous && isFor(previous, element, key) ? previous : begin();
    latestMount.current = mount;
    mount.wanted = true;
    return () => {
      // StrictMode and hot reload run every effect again at once, the user's too, which still hold this stage.
      mount.wanted = false;
      queueMicrotask(() => {
        if (mount.wanted) return;
        mount.ending.abort();
        setOutcome((shown) => (shown?.of === mount ? undefined : shown));
      });
    };
  }, [element, key]);

  const current = outcome && isFor(outcome.of, element, key) ? outcome : undefined;
  return { ref, stage: current?.stage ?? null, error: current?.error ?? null };
}

function isFor(mount: Mount, element: HTMLElement | null, key: string): boolean {
  return mount.element === element && mount.key === key && !mount.ending.signal.aborted;
}

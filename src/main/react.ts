import { useEffect, useRef, useState } from 'react';
import { createStage, type SpriteThreadError, type Stage, type StageOptions } from './index.js';
import type { ServedClasses, UntypedClasses } from './remote-types.js';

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
interface Tenancy {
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
    of: Tenancy;
    stage?: Stage<Classes>;
    error?: SpriteThreadError;
  }>();
  const latestOptions = useRef(options);
  const latestTenancy = useRef<Tenancy | null>(null);
  const key = JSON.stringify(options);

  useEffect(() => {
    latestOptions.current = options;
  });

  useEffect(() => {
    if (!element) return;
    const begin = (): Tenancy => {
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

    const previous = latestTenancy.current;
    const tenancy = previous && isFor(previous, element, key) ? previous : begin();
    latestTenancy.current = tenancy;
    tenancy.wanted = true;
    return () => {
      // StrictMode and hot reload run every effect again at once, the user's too, which still hold this stage.
      tenancy.wanted = false;
      queueMicrotask(() => {
        if (tenancy.wanted) return;
        tenancy.ending.abort();
        setOutcome((shown) => (shown?.of === tenancy ? undefined : shown));
      });
    };
  }, [element, key]);

  const current = outcome && isFor(outcome.of, element, key) ? outcome : undefined;
  return { ref, stage: current?.stage ?? null, error: current?.error ?? null };
}

function isFor(tenancy: Tenancy, element: HTMLElement | null, key: string): boolean {
  return tenancy.element === element && tenancy.key === key && !tenancy.ending.signal.aborted;
}

import { useEffect, useRef, useState } from 'react';
import { warnOnce } from '../../shared/warnings.js';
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
  /** Why the stage could not start, or was lost. It stays until an option changes or another stage has started. */
  error: SpriteThreadError | null;
}

/** One stage's time in one element. */
interface Mount {
  readonly element: HTMLElement;
  readonly key: string;
  readonly ending: AbortController;
  wanted: boolean;
  /** What the stage was last given of the options that can change. */
  settings: Pick<StageOptions, 'background' | 'label'>;
}

/**
 * A stage that lives as long as the component. Options may be written inline: a new value makes a new stage,
 * but a new function, `background` or `label` does not.
 */
export function useStage<Classes extends ServedClasses = UntypedClasses>(
  options: UseStageOptions = {},
): UseStageResult<Classes> {
  const [element, ref] = useState<HTMLElement | null>(null);
  const [started, setStarted] = useState<{ of: Mount; stage: Stage<Classes> }>();
  // It outlives the element, which a component may well replace because of it. To forget it then would bring the
  // element back, and with it the failure, for ever.
  const [failure, setFailure] = useState<{ options: string; error: SpriteThreadError }>();
  const latestOptions = useRef(options);
  const latestMount = useRef<Mount | null>(null);
  const [retries, setRetries] = useState(0);
  const { background, label, ...fixedOptions } = options;
  const key = JSON.stringify([retries, fixedOptions]);
  const isRetry = failure !== undefined && failure.options !== JSON.stringify(options);
  if (isRetry) {
    setFailure(undefined);
    setRetries(retries + 1);
  }

  useEffect(() => {
    latestOptions.current = options;
  });

  useEffect(() => {
    if (!element) return;
    const begin = (): Mount => {
      const { onError: _, ...stageOptions } = latestOptions.current;
      const of = { element, key, ending: new AbortController(), wanted: true, settings: stageOptions };
      const { signal } = of.ending;
      if ('signal' in stageOptions) warnOnce('useStage has no option "signal". Unmounting ends the stage.');
      const report = (error: SpriteThreadError, fatal: boolean): void => {
        if (signal.aborted) return;
        if (fatal) {
          setStarted(undefined);
          setFailure({ options: JSON.stringify(latestOptions.current), error });
        }
        (latestOptions.current.onError ?? console.error)(error);
      };
      createStage<Classes>(element, { ...stageOptions, signal }).then(
        (stage) => {
          stage.on('error', (error) => report(error, stage.destroyed));
          if (signal.aborted) return;
          setStarted({ of, stage });
          setFailure(undefined);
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
        setStarted((shown) => (shown?.of === mount ? undefined : shown));
      });
    };
  }, [element, key]);

  useEffect(() => {
    if (!started || started.stage.destroyed) return;
    const { of, stage } = started;
    const { settings } = of;
    of.settings = { background, label };
    try {
      if (label !== settings.label) stage.set({ label: label ?? null });
      if (background !== settings.background) stage.set({ background: background ?? null });
    } catch (error) {
      (latestOptions.current.onError ?? console.error)(error as SpriteThreadError);
    }
  }, [started, background, label]);

  return {
    ref,
    stage: started && isFor(started.of, element, key) ? started.stage : null,
    error: failure && !isRetry ? failure.error : null,
  };
}

function isFor(mount: Mount, element: HTMLElement | null, key: string): boolean {
  return mount.element === element && mount.key === key && !mount.ending.signal.aborted;
}

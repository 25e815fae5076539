import { SpriteThreadError } from '../../shared/errors.js';

/** The default worker's script, which the build fills in. */
declare const WORKER_SOURCE: string;
declare const trustedTypes: {
  createPolicy(name: string, rules: { createScriptURL(): string }): { createScriptURL(url: string): string };
};

let inlineUrl: string | undefined;
/** The directive that a worker needs, in case it fails to load and gives no reason. */
const needs = new WeakMap<object, string>();

function makeInlineUrl(): string {
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
  try {
    // The policy vouches for this one URL, whatever it is asked.
    return trustedTypes.createPolicy('spritethread', { createScriptURL: () => url }).createScriptURL('');
  } catch {
    // There are no Trusted Types, or the name is not allowed. A plain URL may still do.
    return url;
  }
}

/** Starts the page's own worker, or else the inline one. */
export function startWorker(factory: (() => Worker) | undefined): Worker {
  if (factory) {
    const worker = factory();
    if (worker instanceof Worker) watchForRefusal(worker);
    return worker;
  }
  inlineUrl ??= makeInlineUrl();
  const worker = new Worker(inlineUrl, { name: 'spritethread' });
  // A blob cannot be missing, so only a policy can keep this worker from loading.
  needs.set(worker, 'worker-src blob:');
  return worker;
}

/** Only the document is told that a policy has refused a worker. */
function onRefusal(listener: (directive: string) => void, signal: AbortSignal): void {
  document.addEventListener(
    'securitypolicyviolation',
    ({ effectiveDirective, blockedURI, disposition }) => {
      if (effectiveDirective !== 'worker-src' || disposition !== 'enforce') return;
      listener(`worker-src ${blockedURI.includes('/') ? "'self'" : `${blockedURI}:`}`);
    },
    { signal },
  );
}

/** A refused worker's error event is the same as a missing one's, and comes after the document has heard. */
function watchForRefusal(worker: Worker): void {
  const watching = new AbortController();
  const { terminate } = worker;
  onRefusal((directive) => needs.set(worker, directive), watching.signal);
  worker.terminate = () => {
    watching.abort();
    terminate.call(worker);
  };
}

/** Says why a worker did not start. `cause` is what starting it threw, or its error event. */
export async function startFailure(cause: unknown): Promise<SpriteThreadError> {
  const { name, message, target } = Object(cause) as ErrorEvent & Error;
  const untrusted = /Trusted|Sink type/.test(message);
  let directive = untrusted ? 'trusted-types spritethread' : !message && needs.get(target as object);
  if (name === 'SecurityError') {
    // WebKit throws this for a refusal, as for a URL of another origin, and tells the document afterwards.
    const waiting = AbortSignal.timeout(200);
    onRefusal((refused) => (directive = refused), waiting);
    await new Promise((resolve) => waiting.addEventListener('abort', resolve));
  }
  const otherwise = untrusted ? 'a TrustedScriptURL' : 'spritethread.worker.js from an allowed URL';
  return directive
    ? new SpriteThreadError(
        'worker-blocked',
        `The Content Security Policy blocks the worker. Add "${directive}" to it, or have the worker option start ${otherwise}.`,
        cause,
      )
    : new SpriteThreadError(
        'worker-failed',
        `The worker did not start: ${message ?? 'its script could not be fetched or parsed'}. Check its URL and code.`,
        cause,
      );
}

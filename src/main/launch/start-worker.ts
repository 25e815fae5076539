import { invalid, SpriteThreadError } from '../../shared/errors.js';
import type { PartName } from '../../shared/features.js';
import { fetchPart } from './parts.js';

interface Policy {
  createScriptURL(url: string): string;
}
declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy };

let policy: Policy | undefined;
/** The directive that a worker needs, in case it fails to load and gives no reason. */
const needs = new WeakMap<object, string>();
/** By the names of the parts in the script. */
const scriptUrls = new Map<string, string>();

function createPolicy(): Policy {
  const rules = { createScriptURL: String };
  try {
    // It is safe to vouch for any URL, since only `scriptUrl` can ask.
    return trustedTypes.createPolicy('spritethread', rules);
  } catch {
    // There are no Trusted Types, or the name is not allowed. A plain URL may still do.
    return rules;
  }
}

/** A blob: URL for a script made of the engine's own code. */
function scriptUrl(sources: string[]): string {
  policy ??= createPolicy();
  return policy.createScriptURL(URL.createObjectURL(new Blob(sources, { type: 'text/javascript' })));
}

export function startOwnWorker(factory: () => Worker): Worker {
  const worker = factory();
  if (typeof worker?.terminate !== 'function') invalid('What the worker option returns', 'a Worker', worker);
  if (worker instanceof Worker) watchForRefusal(worker);
  return worker;
}

/** Fetches the default worker with these parts in it, and gives how to start it. */
export async function fetchDefaultWorker(parts: PartName[]): Promise<() => Worker> {
  const scripts = await Promise.all(['core' as const, ...parts].map(fetchPart));
  const url = scriptUrls.get(`${parts}`) ?? scriptUrl(scripts);
  scriptUrls.set(`${parts}`, url);
  return () => {
    const worker = new Worker(url, { name: 'spritethread' });
    // A blob cannot be missing, so only a policy can keep this worker from loading.
    needs.set(worker, 'worker-src blob:');
    return worker;
  };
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
    worker.terminate = terminate;
    worker.terminate();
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

import type { LoadOptions } from '../../shared/assets.js';

/** The page's URL, and the referrer policy in its <meta>. */
export interface Referrer {
  readonly url: string;
  readonly policy: string;
}

/** `fetch` would throw for any other. */
const POLICY =
  /^(no-referrer(-when-downgrade)?|same-origin|(strict-)?origin(-when-cross-origin)?|unsafe-url)$/i;

/** How one load asks for its files. */
export class Requests {
  readonly #options: LoadOptions;
  readonly #origins: string[];
  readonly #page: Referrer;

  /**
   * The credentials and headers in `options` are for the origins of `ownUrls`, which the
   * program gave, and not for any other that a file may name.
   */
  constructor(
    page: Referrer = { url: '', policy: '' },
    { credentials, headers }: LoadOptions = {},
    ownUrls: string[] = [],
  ) {
    this.#page = page;
    this.#options = { credentials, headers };
    this.#origins = credentials || headers ? ownUrls.map((url) => new URL(url).origin) : [];
  }

  /** What may change the server's answer. */
  identityFor(url: string): RequestInit {
    const isOwn = this.#origins.length > 0 && this.#origins.includes(new URL(url).origin);
    const { credentials } = this.#options;
    return (
      isOwn ? this.#options : { credentials: credentials === 'omit' ? credentials : undefined }
    ) as RequestInit;
  }

  async fetch(url: string, signal: AbortSignal): Promise<Response> {
    const ask = (referral?: RequestInit) => fetch(url, { ...this.identityFor(url), ...referral, signal });
    // A worker that was started from a blob would send no Referer.
    const { protocol, origin } = globalThis.location ?? {};
    if (protocol !== 'blob:' || !origin.startsWith('http')) return ask();
    const isOurs = (each: string): boolean => each.startsWith(`${origin}/`);
    const { url: pageUrl, policy } = this.#page;
    const answer = ask({
      referrer: isOurs(pageUrl) ? pageUrl : origin,
      referrerPolicy: POLICY.exec(policy)?.[0].toLowerCase() as ReferrerPolicy | undefined,
    });
    if (isOurs(url)) return answer;
    // Other sites may refuse just that, and no script can tell whether the page was served with a policy against it.
    const response = await answer.catch(() => null);
    return response && response.status !== 403 ? response : ask();
  }
}

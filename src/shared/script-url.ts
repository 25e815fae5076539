declare const trustedTypes: {
  createPolicy(name: string, rules: Policy): Policy;
};
declare const Blob: new (parts: string[], options: { type: string }) => object;
declare const URL: { createObjectURL(blob: object): string };

interface Policy {
  createScriptURL(url: string): string;
}

let policy: Policy | undefined;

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
export function scriptUrl(sources: string[]): string {
  policy ??= createPolicy();
  return policy.createScriptURL(URL.createObjectURL(new Blob(sources, { type: 'text/javascript' })));
}

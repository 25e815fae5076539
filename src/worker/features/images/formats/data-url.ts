/** The bytes in a parsed data: URL, unless it is malformed. `fetch` would need `data:` in the page's connect-src. */
export function readDataUrl(url: string): Uint8Array<ArrayBuffer> | undefined {
  const [, type, body] = /^data:([^,#]*),([^#]*)/.exec(url) ?? [];
  if (body === undefined) return undefined;
  let letters = body.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  try {
    if (/; *base64 *$/i.test(type)) letters = atob(letters);
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

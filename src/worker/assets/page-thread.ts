// Some calls make a worker wait for the page's thread, and only a blocked page would show which. So they are known by
// browser; docs/browsers.md lists them.

/** The host fills this in before any stage opens, since in Firefox even asking for the browser's name waits. */
export const pageThread = {
  /** Chromium with no GPU: the first draw on a 2D canvas or the page's, once it is made or resized. */
  holdsNewCanvases: false,
  /** Firefox: `getImageData`, and `createImageBitmap` of ImageData. */
  holdsImageData: false,
  /** Firefox: drawing on the page's canvas with a 2D context, whenever the compositor has fallen behind. */
  holdsShownCanvases: false,
  /** Does such work once the page has shown that it is free, so that the scene goes on meanwhile. A flush waits. */
  whenFree: <Result>(work: () => Result): Promise<Result> => Promise.resolve().then(work),
};

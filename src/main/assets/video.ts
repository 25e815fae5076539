// A chunk of its own, fetched for a video that is not ready to be copied.

/** How long a video that has its data is given to present a frame, in milliseconds. One of sound alone never does. */
const PATIENCE = 1000;

/** The frame that a video is loading or seeking. Rejects as `createImageBitmap` does if there will be none. */
export async function comingFrameOf(video: HTMLVideoElement): Promise<ImageBitmap> {
  while (awaitsData(video)) await nextChange(video);
  return createImageBitmap(video).catch(async (error) => {
    if (!video.videoWidth) throw error;
    // With the default `preload`, Chromium decodes nothing until it is asked for a frame.
    await new Promise((resolve) => {
      video.requestVideoFrameCallback?.(resolve);
      setTimeout(resolve, PATIENCE);
    });
    return createImageBitmap(video);
  });
}

function awaitsData(video: HTMLVideoElement): boolean {
  if (video.error) return false;
  if (video.seeking || video.readyState >= video.HAVE_CURRENT_DATA) return video.seeking;
  if (video.srcObject) return true;
  if (video.preload === 'none' && video.paused) return false;
  if (video.getAttribute('src')) return true;
  // There is no source before the first <source> is tried, and again when all have failed.
  return (
    video.querySelector('source') !== null &&
    !(video.networkState === video.NETWORK_NO_SOURCE && video.currentSrc)
  );
}

async function nextChange(video: HTMLVideoElement): Promise<void> {
  const listening = new AbortController();
  await new Promise((resolve) => {
    for (const type of ['loadeddata', 'seeked', 'emptied', 'error']) {
      // The error of a <source> does not bubble.
      video.addEventListener(type, resolve, { capture: true, signal: listening.signal });
    }
  });
  listening.abort();
}

// Whether the page has already stood still for some frames, so that a click need not wait one to see that.

const STILL_MILLIS = 40;
/** A page that no action has touched for this long is no longer watched. */
const WATCH_MILLIS = 60_000;

let stillSince = Number.POSITIVE_INFINITY;
let watchUntil = 0;
let watching = false;

// It looks away for a moment after each change, so that a busy page pays for few of them.
function moved(): void {
  observer.disconnect();
  removeEventListener('scroll', moved, true);
  stillSince = Number.POSITIVE_INFINITY;
  watching = performance.now() < watchUntil;
  if (watching) setTimeout(watch, STILL_MILLIS);
}

const observer = new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.nodeName !== 'TITLE')) moved();
});

function watch(): void {
  watching = true;
  stillSince = performance.now();
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener('scroll', moved, true);
}

/** False too where that cannot be seen from here: in a shadow root, and beside frames. The first call begins the watch. */
export function isAtRest(element: Element): boolean {
  watchUntil = performance.now() + WATCH_MILLIS;
  if (!watching) watch();
  return (
    performance.now() - stillSince > STILL_MILLIS &&
    document.readyState === 'complete' &&
    element.getRootNode() === document &&
    !window.length &&
    !document.getAnimations().length
  );
}

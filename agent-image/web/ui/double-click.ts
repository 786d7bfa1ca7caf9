const DOUBLE_MILLIS = 500;
const NEAR_PIXELS = 24;
const VIEWER = '.ph-viewer';

const within = ({ target }: Event, selector: string) => target instanceof Element && target.closest(selector) !== null;

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Makes a double click on one of the page's buttons a single one. Its second half would act again, or land on whatever
 * the first has put there: the next row's button, a dialog's, or the watched page.
 */
export function ignoreSecondClicks(): void {
  let pressed: MouseEvent | undefined;
  const repeats = ({ timeStamp, clientX, clientY }: MouseEvent) =>
    pressed !== undefined &&
    timeStamp - pressed.timeStamp < DOUBLE_MILLIS &&
    Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) < NEAR_PIXELS;

  function onClick(event: MouseEvent) {
    if (!within(event, 'button, a') || within(event, VIEWER)) return;
    if (event.detail > 1) swallow(event);
    else pressed = event;
  }

  addEventListener('click', onClick, true);
  // The viewer acts on presses, of which a finger's are not counted.
  for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click'] as const) {
    addEventListener(type, (event) => within(event, VIEWER) && repeats(event) && swallow(event), true);
  }
}

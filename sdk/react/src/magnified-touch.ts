import type { StreamInput } from '@porthole/sdk';

type TouchInput = Extract<StreamInput, { type: 'touch' }>;

const TAP_PIXELS = 8;

/** One finger on a magnified page. A swipe moves the picture up to its edge, and from there scrolls the page. */
export class MagnifiedTouch {
  readonly #stage: Element;
  readonly #start: TouchInput;
  readonly #send: (input: StreamInput) => void;
  #last: PointerEvent;
  #swiping = false;

  constructor(stage: Element, event: PointerEvent, start: TouchInput, send: (input: StreamInput) => void) {
    this.#stage = stage;
    this.#last = event;
    this.#start = start;
    this.#send = send;
  }

  follow(event: PointerEvent, action: TouchInput['action']): void {
    if (action === 'move') this.#move(event);
    else if (action === 'end' && !this.#swiping) {
      this.#send(this.#start);
      this.#send({ ...this.#start, action });
    }
  }

  #move(event: PointerEvent): void {
    const [right, down] = [this.#last.clientX - event.clientX, this.#last.clientY - event.clientY];
    this.#swiping ||= Math.hypot(right, down) > TAP_PIXELS;
    if (!this.#swiping) return;
    this.#last = event;
    const { scrollLeft, scrollTop } = this.#stage;
    this.#stage.scrollBy(right, down);
    const deltaX = Math.trunc(right - (this.#stage.scrollLeft - scrollLeft));
    const deltaY = Math.trunc(down - (this.#stage.scrollTop - scrollTop));
    if (deltaX || deltaY) this.#send({ type: 'wheel', x: this.#start.x, y: this.#start.y, deltaX, deltaY });
  }
}

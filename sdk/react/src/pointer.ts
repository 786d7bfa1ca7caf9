import type { StreamInput } from '@porthole/sdk';
import { type Keyboard, modifiersOf } from './keyboard.js';
import { MagnifiedTouch } from './magnified-touch.js';
import type { Size } from './use-canvas.js';

const LINE_PIXELS = 40;
const MAX_WHEEL_PIXELS = 10_000;

const clamp = (value: number, min: number, max: number) => Math.min(max, Math.max(min, value));

export interface Point {
  x: number;
  y: number;
}

/** Where an event is in a page of that size, which the surface covers. */
export function pointIn(
  surface: Element,
  size: Size,
  { clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>,
): Point {
  const box = surface.getBoundingClientRect();
  return {
    x: clamp(((clientX - box.left) / box.width) * size.width, 0, size.width - 1),
    y: clamp(((clientY - box.top) / box.height) * size.height, 0, size.height - 1),
  };
}

/** Sends what the mouse and one finger do on a surface that covers the page. */
export function followPointer(
  surface: HTMLElement,
  size: { current: Size },
  keyboard: Keyboard,
  send: (input: StreamInput) => void,
  signal: AbortSignal,
): void {
  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) =>
    surface.addEventListener(type, listener, { signal, passive: false });

  let magnified: MagnifiedTouch | undefined;
  const at = (event: MouseEvent) => pointIn(surface, size.current, event);
  const mouse = (action: 'move' | 'down' | 'up', event: MouseEvent) =>
    send({
      type: 'mouse',
      action,
      ...at(event),
      button: clamp(event.button, 0, 4),
      buttons: event.buttons & 31,
      clickCount: Math.min(event.detail, 3),
      modifiers: modifiersOf(event),
    });
  const pointer = (event: PointerEvent, action: 'start' | 'move' | 'end' | 'cancel') => {
    if (event.pointerType !== 'touch') {
      if (action === 'move') mouse('move', event);
    } else if (event.isPrimary) {
      const touch = { type: 'touch', action, ...at(event) } as const;
      if (action === 'start') {
        const stage = surface.closest('.ph-stage[data-zoomed=true]');
        magnified = stage ? new MagnifiedTouch(stage, event, touch, send) : undefined;
      }
      if (magnified) magnified.follow(event, action);
      else send(touch);
    }
  };

  on('pointerdown', (event) => {
    keyboard.settle();
    surface.setPointerCapture(event.pointerId);
    pointer(event, 'start');
  });
  on('pointermove', (event) => pointer(event, 'move'));
  on('pointerup', (event) => pointer(event, 'end'));
  on('pointercancel', (event) => pointer(event, 'cancel'));
  // Otherwise a tap would arrive again as a click, and close the on-screen keyboard.
  on('touchend', (event) => event.cancelable && event.preventDefault());
  // Pointer events do not count clicks, and do not report a second button.
  on('mousedown', (event) => {
    event.preventDefault();
    keyboard.focus();
    mouse('down', event);
  });
  on('mouseup', (event) => {
    event.preventDefault();
    mouse('up', event);
  });
  on('contextmenu', (event) => event.preventDefault());
  on('wheel', (event) => {
    event.preventDefault();
    const unit = [1, LINE_PIXELS, size.current.height][event.deltaMode] ?? 1;
    const pixels = (delta: number) => clamp(delta * unit, -MAX_WHEEL_PIXELS, MAX_WHEEL_PIXELS);
    send({
      type: 'wheel',
      ...at(event),
      deltaX: pixels(event.deltaX),
      deltaY: pixels(event.deltaY),
      modifiers: modifiersOf(event),
    });
  });
}

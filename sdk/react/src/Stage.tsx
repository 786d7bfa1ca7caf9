import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Size } from './use-canvas.js';

interface Props {
  size: Size | undefined;
  /** At its real size, to be panned, and not shrunk to fit. */
  zoomed: boolean;
  /** Gets the room that there is for the page, at first and whenever it changes. */
  onRoom: (room: Size) => void;
  children: ReactNode;
}

/** A box with the page's proportions. Each child fills it. */
export function Stage({ size, zoomed, onRoom, children }: Props) {
  const stage = useRef<HTMLDivElement>(null);
  const touched = useRef({ x: 0.5, y: 0.25 });

  useLayoutEffect(() => {
    const box = stage.current;
    if (!box) return;
    const observer = new ResizeObserver(() => onRoom({ width: box.offsetWidth, height: box.offsetHeight }));
    observer.observe(box);
    return () => observer.disconnect();
  }, [onRoom]);

  useLayoutEffect(() => {
    if (!zoomed || !stage.current) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = stage.current;
    const { x, y } = touched.current;
    stage.current.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollHeight - clientHeight / 2);
  }, [zoomed]);

  return (
    <div ref={stage} className="ph-stage" data-zoomed={zoomed}>
      <div
        className="ph-picture"
        hidden={!size}
        style={{ '--ph-width': size?.width, '--ph-height': size?.height } as CSSProperties}
        onPointerDown={({ currentTarget, clientX, clientY }) => {
          const box = currentTarget.getBoundingClientRect();
          touched.current = { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
        }}
      >
        {children}
      </div>
    </div>
  );
}

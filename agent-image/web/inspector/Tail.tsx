import { type ReactNode, type UIEvent, useRef, useState } from 'react';
import { Loaded } from '../ui/states.js';
import { Output, WhileRunning } from './parts.js';

interface Props<T> {
  label: string;
  query: { data: T | undefined; error: Error | null };
  children: (data: T) => ReactNode;
}

/**
 * A log that stays at its end as lines are added. Scrolled up, it keeps the lines that it has, since a full log loses
 * its oldest and the rest would slide away. Give it a key that changes with what it lists.
 */
export function Tail<T>({ label, query, children }: Props<T>) {
  const output = useRef<HTMLElement>(null);
  const [held, setHeld] = useState<T>();
  // A reversed column is at 0 at its end, give or take a rounded pixel.
  const onScroll = ({ currentTarget }: UIEvent) =>
    setHeld(currentTarget.scrollTop < -2 ? (held ?? query.data) : undefined);

  function resume() {
    setHeld(undefined);
    output.current?.scrollTo({ top: 0 });
    output.current?.focus();
  }

  return (
    <div className="tail">
      <Output ref={output} label={label} onScroll={onScroll}>
        <WhileRunning>
          <Loaded query={{ data: held ?? query.data, error: query.error }}>{children}</Loaded>
        </WhileRunning>
      </Output>
      {held !== undefined && (
        <button type="button" onClick={resume}>
          Paused: show the newest
        </button>
      )}
    </div>
  );
}

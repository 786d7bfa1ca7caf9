import type { ReactNode } from 'react';
import { IconButton } from './Icon.js';
import { inPlainWords } from './wording.js';

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

interface FailureProps {
  error: Error | null | undefined;
  /** What failed, such as "open the tab". */
  act?: string;
  onDismiss?: () => void;
}

export function Failure({ error, act, onDismiss }: FailureProps) {
  return (
    error && (
      <p className="failure row" role="alert">
        <span className="grow">
          {act && <strong>Could not {act}. </strong>}
          {inPlainWords(error)}
        </span>
        {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
      </p>
    )
  );
}

interface Props<T> {
  query: { data: T | undefined; error: Error | null };
  children: (data: T) => ReactNode;
}

/** What was last fetched stays in view beside a failure. */
export function Loaded<T>({ query: { data, error }, children }: Props<T>) {
  return (
    <>
      <Failure error={error} />
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p className="empty" role="status">
          Loading…
        </p>
      )}
    </>
  );
}

export type Tone = 'good' | 'bad' | 'ask' | 'quiet';

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

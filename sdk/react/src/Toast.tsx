import type { ReactNode } from 'react';
import { IconButton } from './IconButton.js';

interface Props {
  children: ReactNode;
  /** Its one button. */
  action?: [label: string, act: () => void];
  onDismiss?: () => void;
}

/** A line in the tray at the foot of the page. */
export function Toast({ children, action, onDismiss }: Props) {
  return (
    <div className="ph-toast" role="status">
      <span>{children}</span>
      {action && (
        <button type="button" className="ph-primary" onClick={action[1]}>
          {action[0]}
        </button>
      )}
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

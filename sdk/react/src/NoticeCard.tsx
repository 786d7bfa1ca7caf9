import type { Notice } from './notices.js';

interface Props {
  notice: Notice;
  /** Left out for a person who may only watch. */
  onOpen?: (url: string) => void;
  onDismiss: (as: string) => void;
}

export function NoticeCard({ notice: { title, detail, remedy, dismissAs }, onOpen, onDismiss }: Props) {
  return (
    <div className="ph-cover">
      <div className="ph-card ph-notice" role="status">
        <strong>{title}</strong>
        <p>{detail}</p>
        {remedy && onOpen && (
          <button type="button" className="ph-primary" onClick={() => onOpen(remedy.url)}>
            {remedy.label}
          </button>
        )}
        {dismissAs && (
          <button type="button" onClick={() => onDismiss(dismissAs)}>
            Dismiss
          </button>
        )}
      </div>
    </div>
  );
}

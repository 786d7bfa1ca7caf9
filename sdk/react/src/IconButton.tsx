import type { ButtonHTMLAttributes } from 'react';

const PATHS = {
  back: 'M19 12H5m6-6-6 6 6 6',
  forward: 'M5 12h14m-6-6 6 6-6 6',
  reload: 'M19 12a7 7 0 1 1-2.5-5.4L19 9m0-5v5h-5',
  close: 'M7 7l10 10M17 7 7 17',
  keyboard: 'M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8',
  paste: 'M9 4h6v3H9zM9 5H6v15h12V5h-3',
  fit: 'M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5',
  fold: 'm7 14 5-5 5 5',
  unfold: 'm7 10 5 5 5-5',
  zoom: 'M17 11a6 6 0 1 1-12 0 6 6 0 0 1 12 0m-1.5 4.5L20 20M9 11h4m-2-2v4',
};

type Props = ButtonHTMLAttributes<HTMLButtonElement> & { icon: keyof typeof PATHS; label: string };

export function IconButton({ icon, label, className = '', ...button }: Props) {
  return (
    <button type="button" className={`ph-icon ${className}`} aria-label={label} title={label} {...button}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}

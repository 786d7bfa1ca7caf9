import { useEffect, useState } from 'react';

const SOON_SECONDS = 120;

const twoDigits = (count: number) => String(count % 60).padStart(2, '0');

function clock(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${start}:${twoDigits(seconds)}`;
}

/** @param end by this computer's clock */
export function TimeLeft({ end }: { end: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((end - now) / 1000));
  return (
    <span role="timer" className="ph-time" data-soon={seconds < SOON_SECONDS}>
      {clock(seconds)} left
    </span>
  );
}

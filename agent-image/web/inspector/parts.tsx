import { type ComponentProps, type ReactNode, useId } from 'react';
import { Empty } from '../ui/states.js';
import { useSession } from './session.js';

/** A section at the side. */
export function Panel({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <div className="row">
        <h2 id={id} className="grow">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** It is not sent again meanwhile. Disabling its button would take the focus from that. */
  busy?: boolean;
  onSubmit: () => void;
}

/** A form that is sent by script. */
export function Form({ busy, onSubmit, ...form }: FormProps) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) onSubmit();
      }}
    />
  );
}

/** The part of a tool that scrolls. */
export function Output({ label, ...section }: ComponentProps<'section'> & { label: string }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls only what has the focus.
  return <section className="output" aria-label={label} tabIndex={0} {...section} />;
}

export function WhileRunning({ children }: { children: ReactNode }) {
  return useSession().running ? children : <Empty>The browser is not running.</Empty>;
}

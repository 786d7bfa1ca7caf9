import { useState } from 'react';

export interface Question {
  title: string;
  detail: string;
  /** The label of the button that goes ahead. */
  verb: string;
  run: () => void;
}

const show = (dialog: HTMLDialogElement | null) => dialog?.showModal();

/** Asks before something that cannot be undone. Render the first result, and call the second. */
export function useConfirm() {
  const [question, ask] = useState<Question>();
  const dialog = question && (
    <dialog ref={show} className="card" aria-label={question.title} onClose={() => ask(undefined)}>
      <h2>{question.title}</h2>
      <p>{question.detail}</p>
      <div className="row">
        <button type="button" onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
          Cancel
        </button>
        <button
          type="button"
          className="primary danger"
          onClick={({ currentTarget }) => {
            currentTarget.closest('dialog')?.close();
            question.run();
          }}
        >
          {question.verb}
        </button>
      </div>
    </dialog>
  );
  return [dialog, ask] as const;
}

import type { StreamField } from '@porthole/sdk';
import { useBorrowedFocus } from './use-borrowed-focus.js';

interface Props {
  field: StreamField;
  /** Gets nothing when the person closes it. */
  onPick: (value?: string) => void;
}

/** With the form of the value, for a browser that has no picker of that type and shows a text field. */
const KINDS: Record<string, { title: string; placeholder?: string; pattern?: string }> = {
  date: { title: 'Choose a date' },
  'datetime-local': { title: 'Choose a date and a time' },
  time: { title: 'Choose a time' },
  color: { title: 'Choose a colour' },
  month: { title: 'Choose a month', placeholder: 'YYYY-MM', pattern: '\\d{4}-(0[1-9]|1[0-2])' },
  week: { title: 'Choose a week', placeholder: 'YYYY-Wnn', pattern: '\\d{4}-W[0-5]\\d' },
};

/** The person's own picker, in place of the remote browser's, which is not part of the picture. */
export function Picker({ field: { type, value, min, max, step }, onPick }: Props) {
  const form = useBorrowedFocus();
  const { title, ...format } = KINDS[type] ?? { title: 'Choose a value' };
  return (
    <div className="ph-cover">
      <form
        ref={form}
        className="ph-card"
        role="dialog"
        aria-label={title}
        onSubmit={(event) => {
          event.preventDefault();
          onPick(event.currentTarget.querySelector('input')?.value);
        }}
        onKeyDown={(event) => event.key === 'Escape' && onPick()}
      >
        <strong>{title}</strong>
        <input aria-label="Value" defaultValue={value} {...{ type, min, max, step }} {...format} />
        <div className="ph-answer">
          <button type="button" onClick={() => onPick()}>
            Cancel
          </button>
          <button type="submit" className="ph-primary">
            Set
          </button>
        </div>
      </form>
    </div>
  );
}

export function Suggestions({ field: { suggestions }, onPick }: Props) {
  if (!suggestions.length) return null;
  return (
    <fieldset className="ph-toast ph-suggestions" aria-label="Suggestions">
      {[...new Map(suggestions.map(({ value, label }) => [value, label]))].map(([value, label]) => (
        // A button that took the focus would close the on-screen keyboard.
        <button key={value} type="button" onMouseDown={(event) => event.preventDefault()} onClick={() => onPick(value)}>
          {label && label !== value ? `${value} (${label})` : value}
        </button>
      ))}
    </fieldset>
  );
}

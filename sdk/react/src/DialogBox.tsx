import type { BrowserDialog, BrowserDialogRequest } from '@porthole/sdk';
import { useState } from 'react';
import { useBorrowedFocus } from './use-borrowed-focus.js';

interface Props {
  dialog: BrowserDialog;
  canAnswer: boolean;
  onAnswer: (answer: BrowserDialogRequest) => void;
}

/** A page's alert, confirm, prompt or request for HTTP authentication, which is not part of its picture. */
export function DialogBox({ dialog: { type, message, defaultText = '' }, canAnswer, onAnswer }: Props) {
  const [text, setText] = useState(defaultText);
  const [password, setPassword] = useState('');
  const form = useBorrowedFocus();
  const leaving = type === 'beforeunload';

  return (
    <div className="ph-cover">
      <form
        ref={form}
        className="ph-card"
        role="alertdialog"
        aria-label="The page asks"
        onSubmit={(event) => {
          event.preventDefault();
          onAnswer({ accept: true, text: { prompt: text, auth: `${text}:${password}` }[type] });
        }}
        onKeyDown={(event) => event.key === 'Escape' && onAnswer({ accept: false })}
      >
        <strong>{leaving ? 'Leave this page?' : type === 'auth' ? 'Sign in' : 'The page says'}</strong>
        <p>{leaving ? 'Changes that you made may not be saved.' : message}</p>
        {canAnswer && type === 'prompt' && (
          <input aria-label="Answer" value={text} onChange={(event) => setText(event.target.value)} />
        )}
        {canAnswer && type === 'auth' && (
          <>
            <input
              aria-label="User name"
              autoCapitalize="off"
              placeholder="User name"
              autoComplete="off"
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
            <input
              aria-label="Password"
              placeholder="Password"
              type="password"
              autoComplete="off"
              value={password}
              onChange={(event) => setPassword(event.target.value)}
            />
          </>
        )}
        {canAnswer && (
          <div className="ph-answer">
            {type !== 'alert' && (
              <button type="button" onClick={() => onAnswer({ accept: false })}>
                {leaving ? 'Stay' : 'Cancel'}
              </button>
            )}
            <button type="submit" className="ph-primary">
              {leaving ? 'Leave' : 'OK'}
            </button>
          </div>
        )}
      </form>
    </div>
  );
}

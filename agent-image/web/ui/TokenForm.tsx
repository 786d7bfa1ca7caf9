import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  label?: string;
  onToken: (token: string) => void;
  /** Where to get one, and why the last was refused. */
  children: ReactNode;
}

export function TokenForm({ title, label = 'Token', onToken, children }: Props) {
  const [given, setGiven] = useState('');
  return (
    <form
      className="card"
      onSubmit={(event) => {
        event.preventDefault();
        onToken(given.trim());
      }}
    >
      <h2>{title}</h2>
      {children}
      <input
        type="password"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        required
        pattern="\s*[!-~]+\s*"
        title="A token is printable ASCII, without spaces."
        value={given}
        onChange={(event) => setGiven(event.target.value)}
      />
      <button type="submit" className="primary">
        Open
      </button>
    </form>
  );
}

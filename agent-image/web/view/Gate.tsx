import { useState } from 'react';
import { fieldsOf, isToken, setFragment } from '../ui/fragment.js';
import { TokenForm } from '../ui/TokenForm.js';

const REFUSALS: Record<number, string> = {
  401: "That token was refused. It is mistyped, has expired, or is another session's.",
  403: "That is an agent's token, which cannot watch. Use the session's view link.",
};

/** The socket's route checks a plain request's token too. Any other failure is left to the viewer, which explains it. */
const refusalOf = (baseUrl: string, token: string) =>
  fetch(`${baseUrl}/v1/browser/stream`, { headers: { authorization: `Bearer ${token}` } }).then(
    ({ status }) => REFUSALS[status],
    () => undefined,
  );

/** What stands in for the live view until it has a token that the session knows. */
export function Gate({ baseUrl, lane }: { baseUrl: string; lane: string | undefined }) {
  const [refusal, setRefusal] = useState<string>();

  async function open(given: string) {
    const link = given.includes('://') || given.includes('token=') ? fieldsOf(given) : undefined;
    const token = link ? link.get('token') : given;
    if (!isToken(token)) return setRefusal('That link has no token either.');
    const refused = await refusalOf(baseUrl, token);
    if (refused) setRefusal(refused);
    else setFragment({ token, lane: link?.get('lane') ?? lane });
  }

  return (
    <TokenForm title="This link has no token" label="View link or token" onToken={(given) => void open(given)}>
      <p>
        Paste the session's view link, or a token. The link is <code>PORTHOLE_VIEW_URL</code> in the session's Secret.
      </p>
      {refusal && <p role="alert">{refusal}</p>}
    </TokenForm>
  );
}

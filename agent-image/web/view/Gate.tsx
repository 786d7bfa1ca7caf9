import { Porthole, PortholeError } from '@porthole/sdk';
import { useState } from 'react';
import { fieldsOf, isToken, setFragment } from '../ui/fragment.js';
import { TokenForm } from '../ui/TokenForm.js';

/** Any other failure is left to the viewer, which explains it and tries again. */
const isUnknown = (client: Porthole) =>
  client.getBrowserStatus().then(
    () => false,
    (error: unknown) => error instanceof PortholeError && error.kind === 'unauthorized',
  );

/** What stands in for the live view until it has a token that the session knows. */
export function Gate({ baseUrl, lane }: { baseUrl: string; lane: string | undefined }) {
  const [refusal, setRefusal] = useState<string>();

  async function open(given: string) {
    const link = given.includes('://') || given.includes('token=') ? fieldsOf(given) : undefined;
    const token = link ? link.get('token') : given;
    if (!isToken(token)) setRefusal('That link has no token either.');
    else if (await isUnknown(new Porthole({ baseUrl, token })))
      setRefusal("That token was refused. It is mistyped, has expired, or is another session's.");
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

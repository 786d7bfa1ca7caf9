import { PortholeGateway } from '@porthole/sdk';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { Cache, Header, useTitle } from '../ui/Page.js';
import { Failure } from '../ui/states.js';
import { TokenForm } from '../ui/TokenForm.js';
import { timed } from '../ui/timed.js';
import { watch } from './history.js';

/** A sign-in that has ended by itself, with how many agents were waiting for a person then. */
interface Lapse {
  waiting: string;
}

export interface SignedIn {
  gateway: PortholeGateway;
  /** With no reason, the person has chosen to. */
  onLeave: (why?: Error, lapse?: Lapse) => void;
}

interface State {
  gateway?: PortholeGateway;
  refusal?: Error;
  lapse?: Lapse;
}

interface Status {
  singleSignOn: boolean;
  user?: string;
  failure?: string;
}

const gatewayFor = (token: string | null) => new PortholeGateway({ baseUrl: location.origin, token });

function Lapsed({ waiting }: Lapse) {
  return (
    <p className="failure" role="alert">
      Your sign-in has ended, so this page cannot tell you who needs a person.{' '}
      {waiting && `${waiting} ${waiting === '1' ? 'agent was' : 'agents were'} still waiting. `}Sign in again.
    </p>
  );
}

/**
 * Shows its page to a person who has signed in, or has given a Kubernetes token. Such a token is in this state and
 * nowhere else: unlike a session's, it may open the whole cluster.
 */
export function SignIn({ title, children }: { title: string; children: (person: SignedIn) => ReactNode }) {
  const [state, setState] = useState<State>();
  const [singleSignOn, setSingleSignOn] = useState(false);

  useEffect(() => {
    timed((signal) => fetch('/auth/status', { signal }).then((answer) => answer.json() as Promise<Status>))
      .then(({ singleSignOn, user, failure }) => {
        setSingleSignOn(singleSignOn);
        setState(user ? { gateway: gatewayFor(null) } : { refusal: failure ? new Error(failure) : undefined });
      })
      .catch(() => setState({ refusal: new Error('The gateway did not answer. Reload this page.') }));
  }, []);

  const onLeave = useCallback(async (why?: Error, lapse?: Lapse) => {
    if (why) return setState({ refusal: why, lapse });
    const answer = await timed((signal) => fetch('/auth/sign-out', { method: 'POST', signal })).catch(() => undefined);
    watch(undefined);
    setState({
      refusal: answer?.ok
        ? undefined
        : new Error('The gateway did not answer, so you may still be signed in. Reload this page.'),
    });
  }, []);

  const lapse = state?.lapse;
  const alarm = lapse ? `${lapse.waiting && `(${lapse.waiting}) `}Signed out · ` : '';
  useTitle(state?.gateway ? undefined : `${alarm}Porthole ${title.toLowerCase()}`);

  if (state?.gateway) return <Cache>{children({ gateway: state.gateway, onLeave })}</Cache>;
  const why = lapse ? <Lapsed {...lapse} /> : <Failure error={state?.refusal} />;
  const tokenForm = (
    <TokenForm title="Sign in with a Kubernetes token" onToken={(token) => setState({ gateway: gatewayFor(token) })}>
      {!singleSignOn && why}
      <p>You may do what RBAC lets it do. For a service account:</p>
      <pre>kubectl create token NAME --audience porthole</pre>
      <p className="muted">The token stays in this page's memory, and a reload forgets it.</p>
    </TokenForm>
  );
  return (
    <>
      <Header title={title} />
      <main>
        {state && !singleSignOn && tokenForm}
        {state && singleSignOn && (
          <div className="card sign-in">
            <h2>Sign in to Porthole</h2>
            {why}
            <a
              className="button primary"
              href={`/auth/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`}
            >
              Sign in
            </a>
            <details>
              <summary>Use a Kubernetes token instead</summary>
              {tokenForm}
            </details>
          </div>
        )}
      </main>
    </>
  );
}

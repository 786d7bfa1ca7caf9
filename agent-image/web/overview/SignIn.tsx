import { PortholeGateway } from '@porthole/sdk';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { Cache, Header } from '../ui/Page.js';
import { Failure } from '../ui/states.js';
import { TokenForm } from '../ui/TokenForm.js';

export interface SignedIn {
  gateway: PortholeGateway;
  /** With no reason, the person has chosen to. */
  onLeave: (why?: Error) => void;
}

interface State {
  gateway?: PortholeGateway;
  refusal?: Error;
}

interface Status {
  singleSignOn: boolean;
  user?: string;
  failure?: string;
}

const gatewayFor = (token: string | null) => new PortholeGateway({ baseUrl: location.origin, token });

/**
 * Shows its page to a person who has signed in, or has given a Kubernetes token. Such a token is in this state and
 * nowhere else: unlike a session's, it may open the whole cluster.
 */
export function SignIn({ title, children }: { title: string; children: (person: SignedIn) => ReactNode }) {
  const [state, setState] = useState<State>();
  const [singleSignOn, setSingleSignOn] = useState(false);

  useEffect(() => {
    fetch('/auth/status')
      .then((answer) => answer.json() as Promise<Status>)
      .then(({ singleSignOn, user, failure }) => {
        setSingleSignOn(singleSignOn);
        setState(user ? { gateway: gatewayFor(null) } : { refusal: failure ? new Error(failure) : undefined });
      })
      .catch(() => setState({ refusal: new Error('The gateway did not answer. Reload this page.') }));
  }, []);

  const onLeave = useCallback(async (why?: Error) => {
    const out = why || (await fetch('/auth/sign-out', { method: 'POST' }).catch(() => undefined))?.ok;
    setState({
      refusal: out ? why : new Error('The gateway did not answer, so you may still be signed in. Reload this page.'),
    });
  }, []);

  if (state?.gateway) return <Cache>{children({ gateway: state.gateway, onLeave })}</Cache>;
  const tokenForm = (
    <TokenForm title="Sign in with a Kubernetes token" onToken={(token) => setState({ gateway: gatewayFor(token) })}>
      {!singleSignOn && <Failure error={state?.refusal} />}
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
            <Failure error={state.refusal} />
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

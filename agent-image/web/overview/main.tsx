import { mount } from '../ui/Page.js';
import { usePath } from './history.js';
import { Overview } from './Overview.js';
import { SignIn } from './SignIn.js';
import { Takeover } from './Takeover.js';

function Root() {
  const [, namespace, name] = /^\/takeover\/([^/]+)\/([^/]+)$/.exec(usePath()) ?? [];
  const session = namespace && name ? { namespace, name } : undefined;
  const lane = new URLSearchParams(location.search).get('lane') ?? undefined;
  return (
    <SignIn title={session ? 'Hand-off' : 'Overview'}>
      {(person) => (session ? <Takeover {...person} session={session} lane={lane} /> : <Overview {...person} />)}
    </SignIn>
  );
}

mount(<Root />);

import { mount } from '../ui/Page.js';
import { Overview } from './Overview.js';
import { SignIn } from './SignIn.js';
import { Takeover } from './Takeover.js';

const [, namespace, name] = /^\/takeover\/([^/]+)\/([^/]+)$/.exec(location.pathname) ?? [];
const lane = new URLSearchParams(location.search).get('lane') ?? undefined;

if (namespace && name) {
  document.title = 'Porthole hand-off';
  mount(
    <SignIn title="Hand-off">{(person) => <Takeover {...person} session={{ namespace, name }} lane={lane} />}</SignIn>,
  );
} else {
  mount(<SignIn title="Overview">{(person) => <Overview {...person} />}</SignIn>);
}

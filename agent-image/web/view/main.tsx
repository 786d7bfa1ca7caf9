import { BrowserViewer } from '@porthole/react';
import { Porthole } from '@porthole/sdk';
import { useMemo, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { isToken, useFragment } from '../ui/fragment.js';
import { Gate } from './Gate.js';

const baseUrl = location.origin + location.pathname.replace(/\/view\/?$/, '');

function onViewportChange(changed: () => void) {
  visualViewport?.addEventListener('resize', changed);
  return () => visualViewport?.removeEventListener('resize', changed);
}

/** iOS lays its keyboard over the page, and only the visual viewport tells what is left. */
const visibleHeight = () => Math.round(visualViewport ? visualViewport.height * visualViewport.scale : innerHeight);

function View() {
  const fields = useFragment();
  const height = useSyncExternalStore(onViewportChange, visibleHeight);
  const token = fields.get('token');
  const lane = fields.get('lane') ?? new URLSearchParams(location.search).get('lane') ?? undefined;
  const client = useMemo(() => (isToken(token) ? new Porthole({ baseUrl, token, lane }) : undefined), [token, lane]);
  if (client) return <BrowserViewer key={token} client={client} height={height} ownHandoff={fields.has('own')} />;
  return <Gate baseUrl={baseUrl} lane={lane} />;
}

createRoot(document.body.appendChild(document.createElement('main'))).render(<View />);

import { completeAddress } from '@porthole/react';
import type { BrowserTabInfo } from '@porthole/sdk';
import { useState } from 'react';
import { IconButton } from '../ui/Icon.js';
import { Badge, Empty, Loaded } from '../ui/states.js';
import { PageFailure } from './ActFailure.js';
import { Form, Panel, WhileRunning } from './parts.js';
import { useChange, useSession, useTabs } from './session.js';

export function Tabs() {
  const { client, lane, showLane } = useSession();
  const query = useTabs();
  const change = useChange('page');
  const opening = useChange('page');
  const [address, setAddress] = useState('');
  // A slow page need not hold up another address.
  const busy = opening.busy && !address;

  async function open() {
    setAddress('');
    await lane.createBrowserTab({ url: address.trim() ? completeAddress(address) : undefined }).catch((error) => {
      setAddress((now) => now || address);
      throw error;
    });
  }

  function item({ id, title, url, active, lane: name, dialog }: BrowserTabInfo) {
    const activate = () => client.activateBrowserTab(id).then(() => showLane(name));
    return (
      <li key={id} className="item" data-current={active && name === lane.laneName}>
        <button
          type="button"
          className="pick"
          aria-current={active}
          title={url}
          onClick={() => change.run('show the tab', activate)}
        >
          <span className="row">
            <span className="clip">{title || 'Untitled'}</span>
            {active && <Badge tone="good">Active</Badge>}
            {dialog && <Badge tone="ask">Dialog</Badge>}
          </span>
          <span className="clip muted">{url}</span>
        </button>
        <IconButton
          icon="close"
          label={`Close ${title || url}`}
          onClick={() => change.run('close the tab', () => client.closeBrowserTab(id))}
        />
      </li>
    );
  }

  return (
    <Panel title="Tabs">
      <WhileRunning>
        <Loaded query={query}>
          {({ tabs }) => (
            <>
              {tabs.length === 0 && <Empty>No tab is open.</Empty>}
              {[...Map.groupBy(tabs, (tab) => tab.lane)].map(([name, own]) => (
                <div key={name}>
                  <h3 className="clip">Lane {name}</h3>
                  <ul aria-label={`Lane ${name}`}>{own.map(item)}</ul>
                </div>
              ))}
            </>
          )}
        </Loaded>
        <Form className="row" busy={busy} onSubmit={() => opening.run('load a new tab', open)}>
          <input
            className="grow"
            aria-label="Address of the new tab"
            placeholder="Address"
            inputMode="url"
            autoCapitalize="off"
            spellCheck={false}
            value={address}
            onChange={(event) => setAddress(event.target.value)}
          />
          <button type="submit" aria-disabled={busy}>
            New tab
          </button>
        </Form>
        <PageFailure of={opening} />
        <PageFailure of={change} />
      </WhileRunning>
    </Panel>
  );
}

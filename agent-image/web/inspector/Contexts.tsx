import type { BrowserContextInfo } from '@porthole/sdk';
import { useState } from 'react';
import { useConfirm } from '../ui/confirm.js';
import { bytes, date } from '../ui/format.js';
import { IconButton } from '../ui/Icon.js';
import { Badge, Empty, Loaded } from '../ui/states.js';
import { ActFailure } from './ActFailure.js';
import { Form, Panel } from './parts.js';
import { useChange, useLifecycle, usePoll, useSession } from './session.js';

export function useContexts() {
  const { client } = useSession();
  // Seldom, since the agent walks each profile to measure it.
  return usePoll(['contexts'], (signal) => client.getBrowserContexts({ signal }), 10_000);
}

export function Contexts() {
  const { client, status, changing, startForm } = useSession();
  const query = useContexts();
  const change = useChange('contexts');
  const lifecycle = useLifecycle();
  const [dialog, ask] = useConfirm();
  const [name, setName] = useState('');

  function startOn({ id, name }: BrowserContextInfo) {
    // Before the browser is stopped for a start that would be refused.
    if (!startForm.ref.current?.reportValidity()) return;
    const headless = status.resolution && status.display === null ? true : undefined;
    const streaming = status.processes.some((process) => process.name === 'Neko') || undefined;
    const run = () =>
      lifecycle.run(`use ${name} as asked`, async () => {
        await client.stopBrowser();
        await client.startBrowser({
          ...startForm.request(),
          dpi: status.resolution?.dpi,
          headless,
          streaming,
          contextId: id,
        });
      });
    if (status.state !== 'active') return run();
    ask({
      title: `Use ${name}?`,
      detail:
        'The browser restarts with the size and the first page under Runtime. That closes the tabs of every lane.',
      verb: 'Restart',
      run,
    });
  }

  const remove = ({ id, name }: BrowserContextInfo) =>
    ask({
      title: `Delete ${name}?`,
      detail: 'Its logins, history and site data are deleted for good.',
      verb: 'Delete',
      run: () => change.run(`delete ${name}`, () => client.deleteBrowserContext(id)),
    });

  const item = (context: BrowserContextInfo) => (
    <li key={context.id} className="row context">
      <span className="grow">
        <span className="clip" title={context.name}>
          {context.name}
        </span>
        <span className="clip muted">
          {date(context.createdAt)} · {bytes(context.sizeBytes)}
        </span>
      </span>
      {context.id === status.contextId ? (
        <Badge tone="good">In use</Badge>
      ) : (
        <span className="row">
          <button type="button" aria-label={`Use ${context.name}`} disabled={changing} onClick={() => startOn(context)}>
            Use
          </button>
          <IconButton icon="delete" label={`Delete ${context.name}`} onClick={() => remove(context)} />
        </span>
      )}
    </li>
  );

  return (
    <Panel title="Contexts">
      <Loaded query={query}>
        {({ contexts }) =>
          contexts.length ? (
            <ul>{contexts.map(item)}</ul>
          ) : (
            <Empty>A context is a profile with its own logins. There is none yet.</Empty>
          )
        }
      </Loaded>
      <Form
        className="row"
        busy={change.busy}
        onSubmit={() =>
          change.run('create the context', () =>
            client.createBrowserContext({ name: name.trim() }).then(() => setName('')),
          )
        }
      >
        <input
          className="grow"
          aria-label="Name of the new context"
          placeholder="Name"
          required
          maxLength={200}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <button type="submit" aria-disabled={change.busy}>
          Create
        </button>
      </Form>
      <ActFailure of={change} />
      <ActFailure of={lifecycle} about={String(status.url)} />
      {dialog}
    </Panel>
  );
}

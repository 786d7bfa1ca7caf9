import type { BrowserState } from '@porthole/sdk';
import { date } from '../ui/format.js';
import { Badge, type Tone } from '../ui/states.js';
import { ActFailure } from './ActFailure.js';
import { useContexts } from './Contexts.js';
import { Form, Panel } from './parts.js';
import { useLifecycle, useSession, useShownTab } from './session.js';

const STATES: Record<BrowserState, [string, Tone]> = {
  inactive: ['Stopped', 'quiet'],
  install_required: ['Install required', 'bad'],
  starting: ['Starting', 'ask'],
  active: ['Running', 'good'],
  stopping: ['Stopping', 'ask'],
  failed: ['Failed', 'bad'],
};

export function Runtime() {
  const { client, status, changing, startForm } = useSession();
  const { state, resolution, startedAt } = status;
  const { field } = startForm;
  const url = useShownTab()?.url;
  const [label, tone] = STATES[state];
  const known = useContexts().data?.contexts;
  const contexts = known?.filter(({ id }) => id !== 'default') ?? [];
  const lifecycle = useLifecycle();
  const contextId = contexts.find(({ id }) => id === startForm.contextId)?.id;
  const start = () => lifecycle.run('start as asked', () => client.startBrowser({ ...startForm.request(), contextId }));

  return (
    <Panel
      title="Runtime"
      aside={
        <span role="status">
          <Badge tone={tone}>{label}</Badge>
        </span>
      }
    >
      <dl className="facts">
        <dt>URL</dt>
        <dd className="clip" title={url}>
          {url ?? '–'}
        </dd>
        <dt>Resolution</dt>
        <dd>{resolution ? `${resolution.width} × ${resolution.height}, ${resolution.dpi} dpi` : '–'}</dd>
        <dt>Started</dt>
        <dd>{startedAt ? date(startedAt) : '–'}</dd>
      </dl>
      <Form ref={startForm.ref} className="fields" onSubmit={start}>
        <label>
          Width
          <input type="number" min={320} max={7680} placeholder="Default" {...field('width')} />
        </label>
        <label>
          Height
          <input type="number" min={240} max={4320} placeholder="Default" {...field('height')} />
        </label>
        <label className="wide">
          First page
          <input inputMode="url" autoCapitalize="off" spellCheck={false} placeholder="about:blank" {...field('url')} />
        </label>
        <label className="wide">
          Context
          <select value={contextId ?? 'default'} onChange={({ target }) => startForm.chooseContext(target.value)}>
            <option>default</option>
            {contexts.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <button
          type="submit"
          className="primary"
          disabled={changing || (!known && !!startForm.contextId) || ['starting', 'active', 'stopping'].includes(state)}
        >
          Start
        </button>
        <button
          type="button"
          disabled={changing || ['inactive', 'install_required', 'stopping'].includes(state)}
          onClick={() => lifecycle.run('stop the browser', () => client.stopBrowser())}
        >
          Stop
        </button>
      </Form>
      <ActFailure of={lifecycle} about={String(status.url)} />
    </Panel>
  );
}

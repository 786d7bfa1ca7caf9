import { PortholeError, type PortholeGateway } from '@porthole/sdk';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Question } from '../ui/confirm.js';
import { CHANGE_MILLIS, timed } from '../ui/timed.js';
import type { Target } from './history.js';
import { idOf } from './rows.js';

/** With no lane, the target is the whole session. */
const actOn = ({ session, lane }: Target) =>
  lane ? `close lane ${lane} of ${idOf(session)}` : `delete ${idOf(session)}`;

export function questionAbout({ session, lane }: Target, waits: boolean): Omit<Question, 'run'> {
  if (lane) {
    const handoff = waits ? ' Its hand-off is cancelled, and the agent is told so.' : '';
    const detail = `Its tabs in ${idOf(session)} are closed, whatever their agent is doing.${handoff}`;
    return { title: `Close lane ${lane}?`, detail, verb: 'Close lane' };
  }
  const handoff = waits ? ' An agent there is still waiting for a person.' : '';
  const detail = `The session is deleted for good, with its tabs and every login that is not saved in a context.${handoff}`;
  return { title: `Delete ${idOf(session)}?`, detail, verb: 'Delete session' };
}

/** Closes lanes and deletes sessions. What has gone already counts as done. */
export function useClosing(gateway: PortholeGateway) {
  const cache = useQueryClient();
  function close({ session, lane }: Target, signal: AbortSignal): Promise<unknown> {
    const own = gateway.in(session.namespace);
    return lane
      ? own.runCommand({ action: 'close_session', profile: session.name, session: lane, signal })
      : own.deleteSession(session.name, { signal });
  }
  const { mutate, error, variables, reset } = useMutation({
    mutationFn: (target: Target) =>
      timed((signal) => close(target, signal), { millis: CHANGE_MILLIS }).catch((error) => {
        if (!(error instanceof PortholeError && error.kind === 'not-found')) throw error;
      }),
    onSuccess: () => cache.invalidateQueries({ queryKey: ['overview'] }),
  });
  return { run: mutate, error, target: variables, act: variables && actOn(variables), reset };
}

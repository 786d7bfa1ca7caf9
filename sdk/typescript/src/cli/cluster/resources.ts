export const SESSION = 'browsersessions.porthole.dev';
export const CONTEXT = 'browsercontexts.porthole.dev';

export interface Condition {
  type: string;
  status: string;
  reason: string;
  message: string;
}

interface Resource<Spec, Status> {
  metadata: { name: string; namespace: string; generation: number; creationTimestamp: string };
  spec: Spec;
  status?: Partial<Status> & { observedGeneration?: number; conditions?: Condition[] };
}

export type Session = Resource<
  { context?: { name: string; mode: string }; suspend?: boolean },
  { phase: string; podName: string; secretName: string; expiresAt: string; endpoints: { api: string; service: string } }
>;

export type Context = Resource<object, { holder: string; savedAt: string }>;

export const conditionOf = ({ status }: Session | Context, type: string): Condition | undefined =>
  status?.conditions?.find((it) => it.type === type);

/** Whether the status describes the spec as it is now. */
export const isCurrent = ({ metadata, status }: Session | Context): boolean =>
  status?.observedGeneration === metadata.generation;

export const manifest = (kind: string, metadata: object, spec: object) => ({
  apiVersion: 'porthole.dev/v1',
  kind,
  metadata,
  spec,
});

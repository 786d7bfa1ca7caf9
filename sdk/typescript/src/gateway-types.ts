import type { BrowserCommandRequest, BrowserLaneInfo } from './types.js';

/** A `BrowserSession`'s spec. `kubectl explain browsersession.spec` describes each field. */
export interface BrowserSessionSpec {
  url?: string;
  context?: { name: string; mode: 'ReadWrite' | 'Fork' };
  pool?: string;
  suspend?: boolean;
  /** A duration such as `1h30m`, counted from creation. */
  ttl?: string;
  idleTimeout?: string;
  deleteAfterExpiry?: boolean;
  egress?: {
    allowDomains?: string[];
    denyDomains?: string[];
    allowPrivateNetworks?: boolean;
    proxy?: { url: string; credentialsSecret?: string };
  };
  browser?: {
    width?: number;
    height?: number;
    dpi?: number;
    headless?: boolean;
    locale?: string;
    timezone?: string;
    args?: string[];
    sandbox?: 'Disabled' | 'Preferred' | 'Required';
  };
  credentials?: string[];
  timeline?: { screenshots?: boolean };
  stream?: { mode?: 'Screencast' | 'Neko' };
  pod?: {
    resources?: object;
    nodeSelector?: Record<string, string>;
    tolerations?: object[];
    affinity?: object;
    runtimeClassName?: string;
    priorityClassName?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
}

export interface GatewayCreateSessionRequest {
  /** Default: a new one. */
  name?: string;
  spec?: BrowserSessionSpec;
  /** Seconds to wait for room, before the error `no-capacity`. Default: 20. */
  wait?: number;
}

/** All that is needed to use a session. The URLs of CDP and of the view hold their credentials. */
export interface GatewaySessionAccess {
  name: string;
  token: string;
  apiUrl: string;
  cdpUrl: string;
  viewUrl: string;
  /** For a model, with `mcpUrl`. */
  agentToken: string;
  mcpUrl: string;
  /** The tokens are the caller's own. This id revokes them. */
  tokenId: string;
  tokenExpiresAt: string;
}

export interface GatewayGetSessionRequest {
  /** How long the tokens last. Default and most: 12 hours. */
  ttlSeconds?: number;
  /** Of earlier tokens. They last as long as the new ones, once one of those has been used. */
  tokenId?: string;
}

export interface GatewaySessionInfo {
  name: string;
  namespace: string;
  createdAt: string;
  expiresAt?: string;
  phase: 'Pending' | 'Ready' | 'Suspended' | 'Expired' | 'Failed';
  /** Of the condition `Ready`, as is the message. */
  reason?: string;
  message?: string;
  humanNeeded: boolean;
  /** What the person is asked to do. */
  instruction?: string;
  /** Without credentials. */
  endpoints?: { api?: string; cdp?: string; view?: string; service?: string };
  spec: BrowserSessionSpec;
}

export interface GatewayOverviewRequest {
  /** Default: every namespace in which the caller may list sessions. */
  namespace?: string;
  /** Only sessions whose `namespace/name` contains this text. */
  search?: string;
}

export interface GatewayOverviewRow {
  session: GatewaySessionInfo;
  mayConnect: boolean;
  /** True for a caller who may connect, and for one who may only take over. */
  mayWatch: boolean;
  mayDelete: boolean;
  /** Only for a caller who may watch, and when the session's browser has answered. */
  lanes?: BrowserLaneInfo[];
}

export interface GatewayOverviewResponse {
  user: string;
  /** False when the caller has no role in any namespace that has sessions. */
  mayList: boolean;
  /** At most 100: those that need a person, then the newest, with suspended and expired sessions last. */
  rows: GatewayOverviewRow[];
  total: number;
}

export interface GatewayConnectRequest {
  pool?: string;
  context?: string;
  credential?: string;
  /** Seconds to wait for room. Default: 20. */
  wait?: number;
}

export interface GatewayCommandRequest extends BrowserCommandRequest {
  /** The session's name. Default: `default`. */
  profile?: string;
}

export interface ArchivedSession {
  uid: string;
  name: string;
  createdAt: string;
}

export interface ArchivePage {
  /** The newest first. */
  sessions: ArchivedSession[];
  /** As `after`, it lists older ones. */
  next?: string;
}

export interface ArchiveContents extends ArchivedSession {
  /** `seq` is that of the download's entry in the timeline. */
  files: { name: string; lane: string; seq: number; sizeBytes: number }[];
  recordings: { id: string; sizeBytes: number }[];
}

/// <reference lib="esnext.disposable" preserve="true" />
import { PortholeArchive } from './archive.js';
import { Porthole } from './client.js';
import { PortholeError } from './errors.js';
import type {
  GatewayCommandRequest,
  GatewayConnectRequest,
  GatewayCreateSessionRequest,
  GatewayGetSessionRequest,
  GatewayOverviewRequest,
  GatewayOverviewResponse,
  GatewaySessionAccess,
  GatewaySessionInfo,
} from './gateway-types.js';
import { Endpoint, type RequestOptions, segment } from './http.js';
import type { BrowserCommandResponse } from './types.js';

export interface PortholeGatewayOptions {
  /** The chart's `gateway.api.publicUrl`. */
  baseUrl: string;
  /** A Kubernetes bearer token. What RBAC allows it is what this client can do. Null on the gateway's own pages, for the person who has signed in. */
  token: string | null;
  /** Default: `default`. */
  namespace?: string;
}

/** The sessions of one namespace, through the gateway's own routes. */
export class PortholeGateway {
  readonly namespace: string;
  readonly archive: PortholeArchive;
  readonly #endpoint: Endpoint<string | null>;
  readonly #base: string;

  constructor({ baseUrl, token, namespace = 'default' }: PortholeGatewayOptions) {
    this.namespace = namespace;
    this.#endpoint = new Endpoint(baseUrl, token);
    this.#base = `/v1/namespaces/${segment('namespace', namespace)}`;
    this.archive = new PortholeArchive(this.#endpoint, `${this.#base}/archive`);
  }

  /** A client of another namespace, under the same token. */
  in(namespace: string): PortholeGateway {
    return new PortholeGateway({ baseUrl: this.#endpoint.baseUrl, token: this.#endpoint.token, namespace });
  }

  /** Resolves when the session is Ready. Under `await using`, the session is deleted at the end of the block. */
  async createSession(request: GatewayCreateSessionRequest & RequestOptions = {}): Promise<GatewaySession> {
    const fields = { ...request, spec: request.spec ?? {} };
    return new GatewaySession(this, await this.#endpoint.send({ method: 'POST', path: this.#sessions() }, fields));
  }

  async getSessions(request: RequestOptions = {}): Promise<{ sessions: GatewaySessionInfo[] }> {
    return this.#endpoint.send({ method: 'GET', path: this.#sessions() }, request);
  }

  /** With URLs and tokens of their own, for a caller who may connect. One who may only take over gets `viewUrl` alone. */
  async getSession(
    name: string,
    request: GatewayGetSessionRequest & RequestOptions = {},
  ): Promise<GatewaySessionInfo & Partial<GatewaySessionAccess>> {
    return this.#endpoint.send({ method: 'GET', path: this.#session(name) }, request);
  }

  async deleteSession(name: string, request: RequestOptions = {}): Promise<void> {
    await this.#endpoint.send({ method: 'DELETE', path: this.#session(name) }, request);
  }

  /**
   * For `connectOverCDP`: each connection gets a new session, which lives as long as the socket. The URL holds this
   * client's token, which must have the audience `porthole`.
   */
  getConnectUrl(request: GatewayConnectRequest = {}): string {
    return this.#endpoint.socketUrl(`${this.#base}/connect`, request);
  }

  async runCommand(request: GatewayCommandRequest & RequestOptions): Promise<BrowserCommandResponse> {
    return this.#endpoint.send({ method: 'POST', path: `${this.#base}/command` }, request);
  }

  /** Sessions with their lanes, across namespaces. It wakes none, and keeps none awake. */
  async getOverview(request: GatewayOverviewRequest & RequestOptions = {}): Promise<GatewayOverviewResponse> {
    return this.#endpoint.send({ method: 'GET', path: '/v1/overview' }, request);
  }

  #sessions(): string {
    return `${this.#base}/sessions`;
  }

  #session(name: string): string {
    return `${this.#sessions()}/${segment('session name', name)}`;
  }
}

/** A client of a session that the gateway has made. */
export class GatewaySession extends Porthole {
  readonly name: string;
  readonly #gateway: PortholeGateway;
  // Private, so that logging a session prints no credential.
  readonly #access: GatewaySessionAccess;

  constructor(gateway: PortholeGateway, access: GatewaySessionAccess) {
    super({ baseUrl: access.apiUrl, token: access.token });
    this.name = access.name;
    this.#gateway = gateway;
    this.#access = access;
  }

  get token(): string {
    return this.#access.token;
  }

  /** For a model, with `mcpUrl`. */
  get agentToken(): string {
    return this.#access.agentToken;
  }

  get mcpUrl(): string {
    return this.#access.mcpUrl;
  }

  /** What revokes this client's tokens. */
  get tokenId(): string {
    return this.#access.tokenId;
  }

  get apiUrl(): string {
    return this.#access.apiUrl;
  }

  get cdpUrl(): string {
    return this.#access.cdpUrl;
  }

  /** The live view, with a `control` token. */
  get viewUrl(): string {
    return this.#access.viewUrl;
  }

  /** Deletes the session, unless it is gone. */
  async close(request: RequestOptions = {}): Promise<void> {
    try {
      await this.#gateway.deleteSession(this.name, request);
    } catch (error) {
      if (!(error instanceof PortholeError && error.kind === 'not-found')) throw error;
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

import type { ArchiveContents, ArchivePage } from './gateway-types.js';
import { type Endpoint, type RequestOptions, segment } from './http.js';
import type { BrowserTimelineResponse } from './types.js';

/** What a namespace's sessions have left behind. It needs the chart's `archive`, and the right to connect. */
export class PortholeArchive {
  readonly #endpoint: Endpoint<string | null>;
  readonly #base: string;

  /** `PortholeGateway.archive` gives one. */
  constructor(endpoint: Endpoint<string | null>, base: string) {
    this.#endpoint = endpoint;
    this.#base = base;
  }

  /** Those that have an archive which the caller may read. */
  async getNamespaces(request: RequestOptions = {}): Promise<{ namespaces: string[] }> {
    return this.#endpoint.send({ method: 'GET', path: '/v1/archive' }, request);
  }

  /** Those that have ended. */
  async getSessions(request: { after?: string; limit?: number } & RequestOptions = {}): Promise<ArchivePage> {
    return this.#endpoint.send({ method: 'GET', path: this.#base }, request);
  }

  async getContents(uid: string, request: RequestOptions = {}): Promise<ArchiveContents> {
    return this.#get(uid, '', request);
  }

  async getTimeline(
    uid: string,
    request: { after?: number; limit?: number } & RequestOptions = {},
  ): Promise<BrowserTimelineResponse> {
    return this.#get(uid, '/timeline', request);
  }

  async getScreenshot(uid: string, seq: number, request: RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.#get(uid, `/timeline/${seq}/screenshot`, request, 'bytes');
  }

  /** The latest download of that name, unless `lane` or `seq` chooses another. */
  async getFile(
    uid: string,
    name: string,
    request: { lane?: string; seq?: number } & RequestOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    return this.#get(uid, `/files/${segment('file name', name)}`, request, 'bytes');
  }

  async getRecording(uid: string, id: string, request: RequestOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.#get(uid, `/recordings/${segment('recording id', id)}`, request, 'bytes');
  }

  #get<T>(uid: string, route: string, request: RequestOptions, answer?: 'bytes'): Promise<T> {
    return this.#endpoint.send(
      { method: 'GET', path: `${this.#base}/${segment('uid', uid)}${route}`, answer },
      request,
    );
  }
}

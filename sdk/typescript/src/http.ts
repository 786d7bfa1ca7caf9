import { PortholeError } from './errors.js';

export interface RequestOptions {
  /** Ends the wait, and the call rejects with the signal's reason. What the browser has begun may still happen. */
  signal?: AbortSignal;
}

/** A string is sent as UTF-8. */
export type FileContent = string | Blob | ArrayBuffer | Uint8Array;

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  /** Default: `json`. */
  answer?: 'json' | 'bytes' | 'text';
  /** The body, as it is or as JSON. With either, the fields go in the query. */
  content?: FileContent;
  document?: object;
}

/** A value as one step of a path. A URL would drop an empty or dotted step, and so name another route. */
export function segment(name: string, value: string | number): string {
  if (Number.isInteger(value) || (typeof value === 'string' && !/^\.{0,2}$/.test(value)))
    return encodeURIComponent(value);
  throw new PortholeError('invalid-request', 0, `${JSON.stringify(value)} is not a valid ${name}.`);
}

export function variable(name: string): string | undefined {
  return (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name];
}

/** `fetch` refuses a URL with a password, and the error would print it. */
function isBaseUrl(text: string): boolean {
  try {
    const { username, password } = new URL(text);
    return /^https?:\/\/[^?#]+$/i.test(text) && !username && !password;
  } catch {
    return false;
  }
}

/** A base URL and a bearer token. */
export class Endpoint<Token extends string | null = string> {
  readonly baseUrl: string;
  readonly token: Token;
  /** The Chrome profile that every request names. */
  readonly profile: string | undefined;

  constructor(baseUrl: string, token: Token, profile?: string) {
    this.profile = profile;
    if (!isBaseUrl(baseUrl)) {
      throw new TypeError('baseUrl must be an http or https URL, with no user, password, query or fragment.');
    }
    this.baseUrl = baseUrl.replace(/\/+$/, '');
    // A token from a file or a command ends with a newline.
    this.token = (token === null ? null : token?.trim()) as Token;
    if (token !== null && !/^[!-~]+$/.test(this.token ?? ''))
      throw new TypeError('token must be printable ASCII, and not empty.');
  }

  url(path: string, query: object = {}): string {
    const url = new URL(this.baseUrl + path);
    for (const [name, value] of Object.entries({ profile: this.profile, ...query }))
      if (value != null) url.searchParams.set(name, value);
    return url.href;
  }

  socketUrl(path: string, query: object = {}): string {
    return this.url(path, { token: this.token, ...query }).replace(/^http/i, 'ws');
  }

  async send<T>(
    { method, path, answer, content, document }: Route,
    { signal, ...fields }: RequestOptions = {},
  ): Promise<T> {
    const inBody = content === undefined && !document && (method === 'POST' || method === 'PUT');
    const url = this.url(path, inBody ? {} : fields);
    const json = inBody ? fields : document;
    const body = json ? JSON.stringify(json) : (content as BodyInit | undefined);
    const type = json ? 'application/json' : 'application/octet-stream';
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(body !== undefined && { 'content-type': type }),
    };
    try {
      const response = await fetch(url, { method, headers, body, signal });
      if (!response.ok) throw await PortholeError.from(response);
      if (answer === 'bytes') return new Uint8Array(await response.arrayBuffer()) as T;
      const text = await response.text();
      return answer === 'text' || response.status === 204 ? (text as T) : JSON.parse(text);
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof PortholeError) throw cause;
      if (cause instanceof SyntaxError) {
        throw new PortholeError('unavailable', 200, `${this.baseUrl} answered, but not as Porthole does.`, { cause });
      }
      throw new PortholeError('unreachable', 0, `${this.baseUrl} did not answer.`, { cause });
    }
  }
}

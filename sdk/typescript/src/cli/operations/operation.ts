import type { Route } from '../../http.js';

/** A field of a request. A `place` is a point, or an element's ref. */
export interface Field {
  name: string;
  flag: string;
  kind: 'string' | 'integer' | 'number' | 'boolean' | 'place' | 'json';
  about: string;
  choices?: string[];
  list?: boolean;
  required?: boolean;
}

/** One of the agent's routes, as the OpenAPI document describes it. */
export interface Operation {
  name: string;
  about: string;
  method: Route['method'];
  path: string;
  /** Empty for a route that takes no token. */
  scopes: string[];
  parameters: { name: string; about: string }[];
  fields: Field[];
  takesFile?: boolean;
  answer: 'json' | 'bytes' | 'text';
  /** The field of the answer that holds a picture in base64. */
  picture?: string;
}

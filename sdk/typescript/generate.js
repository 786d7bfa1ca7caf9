// Makes src/generated from the agent's OpenAPI document. `npm run docs` writes it, and a test fails while it is stale.
import { fileURLToPath } from 'node:url';
import { commands } from './generate-commands.js';

const HEADER = "// `npm run docs` generates this file from the agent's OpenAPI document. Do not edit it.";
const WHERE = ['lane', 'tabId', 'timeout'];

const nameOf = (schema) => schema.$ref.split('/').pop();
const comment = (text, indent) =>
  text ? `${indent}/** ${text.replace(/\s+/g, ' ').replaceAll('*/', '* /')} */\n` : '';
const union = (values) => values.map((value) => `'${value}'`).join(' | ');

function typeOf(schema, prefix = '') {
  if (schema.$ref) return prefix + nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map((it) => typeOf(it, prefix)).join(' | ');
  if (Array.isArray(schema.type))
    return schema.type.map((type) => typeOf({ type, items: type === 'array' && schema.items }, prefix)).join(' | ');
  if (schema.enum) return union(schema.enum);
  if (schema.items) return `${typeOf(schema.items, prefix).replace(/.* \| .*/, '($&)')}[]`;
  if (schema.type === 'object') return `Record<string, ${typeOf(schema.additionalProperties || {}, prefix)}>`;
  return schema.type === 'integer' ? 'number' : (schema.type ?? 'unknown');
}

function declaration(name, { properties = {}, required = [], description, additionalProperties }, skipped = []) {
  const fields = Object.entries(properties).flatMap(([field, schema]) => {
    if (skipped.includes(field)) return [];
    const key = /^\w+$/.test(field) ? field : `'${field}'`;
    return `${comment(schema.description, '  ')}  ${key}${required.includes(field) ? '' : '?'}: ${typeOf(schema)};\n`;
  });
  if (additionalProperties === true) fields.push('  [field: string]: unknown;\n');
  const base = skipped.length ? ' extends BrowserWhere' : '';
  if (base && !fields.length) return `export type ${name} = BrowserWhere;`;
  return `${comment(description, '')}export interface ${name}${base} {\n${fields.join('')}}`;
}

function types(schemas) {
  const isOnPage = ({ properties = {} }) => WHERE.every((field) => field in properties);
  const { properties } = Object.values(schemas).find(isOnPage);
  return [
    `export type AgentProblemKind = ${union(Object.keys(schemas.Problem.properties.type['x-statuses']))};`,
    declaration('BrowserWhere', {
      description: 'The fields that every page operation takes.',
      properties: Object.fromEntries(WHERE.map((field) => [field, properties[field]])),
    }),
    ...Object.keys(schemas)
      .sort()
      .map((name) => declaration(name, schemas[name], isOnPage(schemas[name]) ? WHERE : [])),
  ];
}

/** Leaves out sockets, pages and MCP, which are not one request and its answer. */
function routes(paths) {
  return Object.entries(paths).flatMap(([path, entries]) =>
    Object.entries(entries).flatMap(([verb, entry]) => {
      const { content } = Object.entries(entry.responses).find(([status]) => status.startsWith('2'))?.[1] ?? {};
      return !content || content['text/html'] || path === '/mcp' ? [] : [{ path, verb, entry, content }];
    }),
  );
}

function method({ path, verb, entry, content }, schemas) {
  const json = content['application/json']?.schema;
  const [answer, result] = json
    ? ['json', typeOf(json, 'Api.')]
    : content['*/*']
      ? ['bytes', 'Uint8Array<ArrayBuffer>']
      : ['text', 'string'];
  const body = entry.requestBody?.content;
  const input = entry['x-query'] ?? body?.['application/json']?.schema;
  // With fields in the query too, a JSON body is a document of its own.
  const document = entry['x-query'] && body?.['application/json']?.schema;
  const { properties = {}, required = [] } = input ? schemas[nameOf(input)] : {};
  const parameters = [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(
      ([, name]) => `${name}: ${typeOf(entry.parameters.find((it) => it.name === name).schema)}`,
    ),
    ...(body?.['*/*'] ? ['content: FileContent'] : []),
    ...(document ? [`document: ${typeOf(document, 'Api.')}`] : []),
    `request: ${input ? `${typeOf(input, 'Api.')} & ` : ''}RequestOptions${required.length ? '' : ' = {}'}`,
  ];
  const route = [
    `method: '${verb.toUpperCase()}'`,
    `path: ${path.includes('{') ? `\`${path.replace(/\{(\w+)\}/g, (_, name) => `\${segment('${name}', ${name})}`)}\`` : `'${path}'`}`,
    ...(answer === 'json' ? [] : [`answer: '${answer}'`]),
    ...(body?.['*/*'] ? ['content'] : []),
    ...(document ? ['document'] : []),
  ];
  const fields = 'lane' in properties ? '{ ...request, lane: request.lane ?? this.laneName }' : 'request';
  const scopes = entry.security.flatMap((it) => it.token ?? []).join(', ');
  const about = `${entry.description}${scopes && ` Scopes: ${scopes}.`}`;
  return `${comment(about, '  ')}  async ${entry.operationId}(${parameters.join(', ')}): Promise<${result}> {
    return this.send({ ${route.join(', ')} }, ${fields});
  }`;
}

/** Each file's text by its path. */
export function generate({ paths, components: { schemas } }) {
  const methods = routes(paths).map((route) => method(route, schemas));
  const operations = [
    "import { type FileContent, type RequestOptions, type Route, segment } from '../http.js';\nimport type * as Api from './types.js';",
    "/** A method for each of the agent's routes. */\nexport abstract class Operations {\n  abstract readonly laneName: string | undefined;",
    '  protected abstract send<T>(route: Route, request: RequestOptions & Api.BrowserWhere): Promise<T>;',
    `${methods.join('\n\n')}\n}`,
  ];
  const file = (name, blocks) => [
    fileURLToPath(new URL(`src/generated/${name}.ts`, import.meta.url)),
    `${[HEADER, ...blocks].join('\n\n')}\n`,
  ];
  return new Map([
    file('types', types(schemas)),
    file('operations', operations),
    file('commands', commands(routes(paths), schemas)),
  ]);
}

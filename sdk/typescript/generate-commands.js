// Describes each route for the command line, so that a new operation is a command with no code of its own.

const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const oneLine = (text = '') => text.replace(/\s+/g, ' ');

/** `/v1/browser/tabs/{id}/activate` gives `tabs` and `activate`. */
const wordsOf = (path) =>
  path
    .replace(/^\/v1\/browser|\.json$/g, '')
    .split('/')
    .filter((step) => step && !step.startsWith('{'));

/** Routes that share their words are told apart by the verb of the SDK's method, as `tabs create` is. */
function commandName({ path, verb, entry }, routes) {
  const words = wordsOf(path).join(' ');
  const shared = routes.filter((it) => wordsOf(it.path).join(' ') === words).length > 1;
  if (!shared || (verb === 'get' && !path.includes('{'))) return words;
  return `${words} ${/^(?!browser)[a-z]+/.exec(entry.operationId)?.[0] ?? verb}`;
}

function kindOf(schema, resolve) {
  const { type, properties = {} } = resolve(schema);
  if (['string', 'integer', 'number', 'boolean'].includes(type)) return type;
  return 'x' in properties && 'y' in properties ? 'place' : 'json';
}

function field([name, schema], required, resolve) {
  const { items } = resolve(schema);
  const list = items !== undefined && kindOf(items, resolve) === 'string';
  const { properties, enum: choices } = resolve(items ?? schema);
  const kind = list ? 'string' : kindOf(schema, resolve);
  const keys = kind === 'json' && properties ? ` Its fields: ${Object.keys(properties).join(', ')}.` : '';
  return {
    name,
    flag: kebab(name),
    kind,
    about: (oneLine(schema.description) + keys).trim(),
    choices,
    list: list || undefined,
    required: required.includes(name) || undefined,
  };
}

function command(route, routes, schemas) {
  const { path, verb, entry, content } = route;
  const resolve = (schema = {}) => (schema.$ref ? schemas[schema.$ref.split('/').pop()] : schema);
  const body = entry.requestBody?.content ?? {};
  const { properties = {}, required = [] } = resolve(entry['x-query'] ?? body['application/json']?.schema);
  const answer = content['application/json']?.schema;
  const fields = Object.entries(properties).map((property) => field(property, required, resolve));
  return {
    name: commandName(route, routes),
    about: oneLine(entry.description),
    method: verb.toUpperCase(),
    path,
    scopes: entry.security.flatMap((it) => it.token ?? []),
    parameters: (entry.parameters ?? [])
      .filter((it) => it.in === 'path')
      .map((it) => ({ name: it.name, about: oneLine(it.description) })),
    // What `/command` calls a session is a lane, and `--session` names a BrowserSession.
    fields: fields.map((it) => (it.name === 'session' ? { ...it, flag: 'lane' } : it)),
    takesFile: Boolean(body['*/*'] || (entry['x-query'] && body['application/json'])) || undefined,
    answer: answer ? 'json' : content['*/*'] ? 'bytes' : 'text',
    picture: Object.entries(resolve(answer).properties ?? {}).find(
      ([name, { description }]) => name === 'screenshot' || /^base64/i.test(description ?? ''),
    )?.[0],
  };
}

/** The blocks of src/generated/commands.ts. Each field has a line, so that two changes merge. */
export function commands(routes, schemas) {
  const all = routes.map((route) => command(route, routes, schemas));
  const twice = all.find(({ name }, index) => all.findIndex((it) => it.name === name) < index);
  if (twice) throw new Error(`Two routes would both be the command '${twice.name}'. Rename one operation.`);
  const entries = all.map(({ fields, ...rest }) => {
    const lines = fields.map((it) => `    ${JSON.stringify(it)},\n`).join('');
    return `  ${JSON.stringify(rest).slice(0, -1)},"fields":[\n${lines}  ]},\n`;
  });
  return [
    "import type { Operation } from '../cli/operations/operation.js';",
    `export const OPERATIONS: Operation[] = [\n${entries.join('')}];`,
  ];
}

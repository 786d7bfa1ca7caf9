// Makes docs/reference/api.md from the agent's OpenAPI document. `npm run docs` writes it, the other generated pages and
// the SDKs' generated sources, from the jar as last built.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { generate as generatePython } from '../../../sdk/python/generate.js';
import { generate } from '../../../sdk/typescript/generate.js';
import { startAgent } from './agent.js';
import { COMMANDS, commandsPage } from './reference-commands.js';
import { FIELDS, fieldsPage } from './reference-fields.js';
import { boundsOf, code, page, pathOf, table } from './reference-markdown.js';
import { VALUES, valuesPage } from './reference-values.js';

export const REFERENCE = pathOf('docs/reference/api.md');
const WHERE = ['lane', 'tabId', 'timeout'];

const nameOf = (schema) => schema.$ref.split('/').pop();

/** Adds the names of the types that it links to `used`. */
function typeOf(schema, used) {
  if (schema.$ref) {
    used.add(nameOf(schema));
    return `[${nameOf(schema)}](#${nameOf(schema).toLowerCase()})`;
  }
  if (schema.anyOf) return schema.anyOf.map((it) => typeOf(it, used)).join(' or ');
  if (Array.isArray(schema.type)) return 'string or list of string';
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.items) return `list of ${typeOf(schema.items, used)}${boundsOf(schema)}`;
  if (schema.additionalProperties) return `map of ${typeOf(schema.additionalProperties, used)}${boundsOf(schema)}`;
  return `${schema.format ?? schema.type ?? 'any'}${boundsOf(schema)}`;
}

const fieldsOf = ({ properties = {}, required = [] }) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
    description: schema.description,
  }));

const fieldTable = (fields, used) =>
  table(
    ['Field', 'Type', 'Meaning'],
    fields.map((it) => [code(it.name + (it.required ? '' : '?')), typeOf(it.schema, used), it.description ?? '']),
  );

function inputOf(entry, schemas) {
  const body = entry.requestBody?.content['application/json']?.schema;
  return [...(entry.parameters ?? []), ...(body?.$ref ? fieldsOf(schemas[nameOf(body)]) : [])];
}

const isOnPage = (fields) => WHERE.every((name) => fields.some((field) => field.name === name));

function section({ route, entry }, schemas, used) {
  const fields = inputOf(entry, schemas);
  const own = isOnPage(fields) ? fields.filter((field) => !WHERE.includes(field.name)) : fields;
  const scopes = entry.security.flatMap((it) => it.token ?? []);
  const [status, success] = Object.entries(entry.responses)[0];
  const answer = success.content?.['application/json']?.schema;
  const facts = [
    scopes.length ? `Scopes: ${scopes.map(code).join(', ')}.` : 'No token.',
    entry['x-mcp-tool'] && `MCP tool: ${code(entry['x-mcp-tool'])}.`,
    isOnPage(fields) && 'Takes the [page fields](#page-fields).',
    entry.requestBody?.content['*/*'] && 'The body is the bytes.',
    `Answers ${status}${answer ? ` with ${typeOf(answer, used)}.` : `. ${success.description}`}`,
  ];
  return [`### ${route}`, entry.description, facts.filter(Boolean).join(' '), own.length && fieldTable(own, used)];
}

export function reference({ paths, components: { schemas } }) {
  const used = new Set(['Problem']);
  const routes = Object.entries(paths).flatMap(([path, entries]) =>
    Object.entries(entries).map(([verb, entry]) => ({ route: `${verb.toUpperCase()} ${path}`, entry })),
  );
  const where = routes.map(({ entry }) => inputOf(entry, schemas)).find(isOnPage);
  const sections = routes.flatMap((route) => section(route, schemas, used));
  const types = new Map();
  for (const name of used) types.set(name, fieldTable(fieldsOf(schemas[name]), used));
  const kinds = Object.entries(schemas.Problem.properties.type['x-statuses']);
  return page('API reference', '`GET /openapi.json`', [
    'Paths follow `PORTHOLE_API_URL`. Send the token as `Authorization: Bearer TOKEN`. Fields go in the query or in a JSON body, and `?` marks an optional one. [Connecting clients](../agents/clients.md) covers CDP, MCP and `/command`.',
    '## Page fields',
    fieldTable(
      where.filter((field) => WHERE.includes(field.name)),
      used,
    ),
    '## Errors',
    'An error is a [Problem](#problem), sent as `application/problem+json`.',
    table(
      ['Status', 'Kinds'],
      [...new Set(kinds.map(([, status]) => status))]
        .sort()
        .map((status) => [status, kinds.flatMap(([kind, its]) => (its === status ? [code(kind)] : [])).join(', ')]),
    ),
    '## Routes',
    ...sections,
    '## Types',
    ...[...types.keys()].sort().flatMap((name) => [`### ${name}`, types.get(name)]),
  ]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(FIELDS, fieldsPage());
  writeFileSync(VALUES, valuesPage());
  const agent = await startAgent({ args: ['--no-start'], state: null });
  try {
    const document = await agent.get('//openapi.json');
    writeFileSync(REFERENCE, reference(document));
    for (const [path, text] of [...generate(document), ...generatePython(document)]) writeFileSync(path, text);
  } finally {
    await agent.stop();
  }
  // Last, because the browser's commands are among the generated sources.
  writeFileSync(COMMANDS, await commandsPage());
}

// Makes docs/reference/api.md from the agent's OpenAPI document. `npm run docs` writes it and the SDKs' generated sources, from
// the jar as last built.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { generate as generatePython } from '../../../sdk/python/generate.js';
import { generate } from '../../../sdk/typescript/generate.js';
import { startAgent } from './agent.js';

export const REFERENCE = fileURLToPath(new URL('../../../docs/reference/api.md', import.meta.url));
const WHERE = ['lane', 'tabId', 'timeout'];

const code = (text) => `\`${text}\``;
const nameOf = (schema) => schema.$ref.split('/').pop();
const row = (cells) =>
  `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
const table = (head, rows) => [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

function boundsOf(schema) {
  const least = schema.minimum ?? schema.minLength ?? schema.minItems ?? schema.minProperties;
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems ?? schema.maxProperties;
  if (most === undefined) return '';
  if (most >= 2 ** 31 - 1) return `, from ${least}`;
  return `, ${least} to ${most}${'maximum' in schema ? '' : ' long'}`;
}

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
  const blocks = [
    '# API reference',
    '`npm run docs` generates this page from `GET /openapi.json`. Do not edit it.',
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
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const agent = await startAgent({ args: ['--no-start'], state: null });
  try {
    const document = await agent.get('//openapi.json');
    writeFileSync(REFERENCE, reference(document));
    for (const [path, text] of [...generate(document), ...generatePython(document)]) writeFileSync(path, text);
  } finally {
    await agent.stop();
  }
}

// Makes src/porthole/_generated from the agent's OpenAPI document. `npm run docs` writes it, and a test fails while it
// is stale.
import { fileURLToPath } from 'node:url';

const HEADER = "# `npm run docs` generates this file from the agent's OpenAPI document. Do not edit it.";
const IMPORTS = 'from collections.abc import Mapping\nfrom typing import Any, Literal, TypeAlias';
const SCALARS = { string: 'str', integer: 'int', number: 'float', boolean: 'bool', null: 'None' };
const RESERVED = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return self try while with yield`.split(/\s+/),
);

const quoted = JSON.stringify;
const nameOf = (schema) => schema.$ref.split('/').pop();
const literal = (values) => `Literal[${values.map((value) => quoted(value)).join(', ')}]`;
const indented = (lines) => lines.flatMap((text) => text.split('\n')).map((line) => line && `    ${line}`);
const block = (head, body, ...tail) => [head, ...indented(body), ...tail].join('\n');
const prose = (text) => text.replace(/\s+/g, ' ').replace(/\\|"(?="|$)/g, '\\$&');
const docstring = (text) => (text ? [`"""${prose(text)}"""`] : []);

export function snakeCase(name) {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1_$2').replace(/\W/g, '_');
  return RESERVED.has(words) ? `${words}_` : words.toLowerCase();
}

/** `named` gives the text for a named type. A `Mapping` also takes the TypedDicts of other libraries. */
function typeOf(schema, named, map = 'dict') {
  const inner = (it) => typeOf(it, named, map);
  const choices = schema.anyOf ?? schema.oneOf;
  if (schema.$ref) return named(nameOf(schema));
  if (choices) return choices.map(inner).join(' | ');
  if (Array.isArray(schema.type)) return schema.type.map((type) => inner({ ...schema, type })).join(' | ');
  if (schema.enum) return literal(schema.enum);
  if (schema.type === 'array') return `list[${inner(schema.items ?? {})}]`;
  if (schema.type === 'object') return `${map}[str, ${inner(schema.additionalProperties || {})}]`;
  return SCALARS[schema.type] ?? 'Any';
}

function declaration(name, { properties, required = [], description, additionalProperties }, used) {
  // A TypedDict would refuse the fields that the schema leaves open.
  if (!properties || additionalProperties === true)
    return [`${name}: TypeAlias = Mapping[str, Any]`, ...docstring(description)].join('\n');
  const fields = Object.entries(properties).map(([key, schema]) => {
    const plain = typeOf(schema, (other) => used.add(other) && other);
    // In quotes, a type may name one that is declared later.
    const type = quoted(schema).includes('"$ref"') ? quoted(plain) : plain;
    return { key, type: required.includes(key) ? type : `NotRequired[${type}]`, about: schema.description };
  });
  if (fields.some(({ key }) => !/^[a-z_]\w*$/i.test(key) || RESERVED.has(key))) {
    const entries = fields.map(({ key, type }) => `${quoted(key)}: ${type},`);
    return block(`${name} = TypedDict("${name}", {`, entries, '})');
  }
  const body = fields.flatMap(({ key, type, about }) => [`${key}: ${type}`, ...docstring(about)]);
  return block(`class ${name}(TypedDict):`, [...docstring(description), ...(body.length ? body : ['pass'])]);
}

/** The types in `used`, and those that they name. */
function types(schemas, used) {
  const declared = new Map();
  for (const name of used) declared.set(name, declaration(name, schemas[name], used));
  const kinds = Object.keys(schemas.Problem.properties.type['x-statuses']);
  return [
    `${IMPORTS}\n\nfrom typing_extensions import NotRequired, TypedDict\n\nAgentProblemKind: TypeAlias = ${literal(kinds)}`,
    ...[...used].sort().map((name) => declared.get(name)),
  ];
}

/** A route's fields, as keyword arguments. */
function keywordsOf({ properties = {}, required = [] }, laneField, taken, named) {
  return Object.entries(properties).map(([key, schema]) => {
    const name = snakeCase(key) + (taken.includes(snakeCase(key)) ? '_' : '');
    const type = typeOf(schema, named, 'Mapping');
    return {
      parameter: `${name}: ${required.includes(key) ? type : `${type.replace(/ \| None$/, '')} | None = None`}`,
      entry: `${quoted(key)}: ${key === laneField ? `self._lane(${name})` : name}`,
      about: schema.description ? [`${name}: ${prose(schema.description)}`] : [],
    };
  });
}

/** What a route's method is made of. Nothing for sockets, pages and MCP, which are not one request and its answer. */
function operation(path, verb, entry, schemas, named) {
  const { content } = Object.entries(entry.responses).find(([status]) => status.startsWith('2'))?.[1] ?? {};
  if (!content || content['text/html'] || path === '/mcp') return [];
  const json = content['application/json']?.schema;
  const answer = json ? 'json' : content['*/*'] ? 'bytes' : 'text';
  const body = entry.requestBody?.content ?? {};
  const [input, document] = [entry['x-query'], body['application/json']?.schema].filter(Boolean);
  const leading = new Map([...path.matchAll(/\{(\w+)\}/g)].map(([, key]) => [snakeCase(key), 'str']));
  for (const it of entry.parameters ?? [])
    if (it.in === 'path') leading.set(snakeCase(it.name), typeOf(it.schema, named));
  if (body['*/*']) leading.set('content', 'bytes | str');
  if (document) leading.set('document', `${typeOf(document, named)} | bytes | str`);
  const laneField = entry.operationId === 'runCommand' ? 'session' : 'lane';
  const keywords = keywordsOf(input ? schemas[nameOf(input)] : {}, laneField, [...leading.keys()], named);
  const steps = path.replace(/\{(\w+)\}/g, (_, key) => `{segment('${snakeCase(key)}', ${snakeCase(key)})}`);
  const scopes = entry.security.flatMap((it) => it.token ?? []).join(', ');
  const summary = prose(`${entry.description}${scopes && ` Scopes: ${scopes}.`}`);
  const about = keywords.flatMap((it) => it.about);
  return {
    name: snakeCase(entry.operationId),
    parameters: [
      'self',
      ...[...leading].map(([name, type]) => `${name}: ${type}`),
      ...(keywords.length ? ['*', ...keywords.map((it) => it.parameter)] : []),
    ],
    result: json ? typeOf(json, named) : { bytes: 'bytes', text: 'str' }[answer],
    doc: about.length ? block(`"""${summary}\n\nArgs:`, about, '"""') : `"""${summary}"""`,
    call: [
      quoted(verb.toUpperCase()),
      `${steps === path ? '' : 'f'}"${steps}"`,
      `{${keywords.map((it) => it.entry).join(', ')}}`,
      ...(json ? [] : [`answer="${answer}"`]),
      ...(body['*/*'] ? ['body=file_body(content)'] : []),
      ...(document ? ['body=document_body(document)'] : []),
    ].join(', '),
  };
}

function operationsClass(operations, awaited) {
  const [name, def, wait] = awaited ? ['AsyncOperations', 'async def', 'await '] : ['Operations', 'def', ''];
  const method = ({ name, parameters, result, doc, call }) => [
    '',
    block(`${def} ${name}(`, [`${parameters.join(',\n')},`], `) -> ${result}:`),
    ...indented([doc, `_call: Call[${result}] = Call(${call})`, `return ${wait}self._send(_call)`]),
  ];
  return [
    `from abc import ABC, abstractmethod\n${IMPORTS}\n\nfrom .._call import Call, T, document_body, file_body, segment\nfrom . import types as api`,
    block(`class ${name}(ABC):`, [
      '"""A method for each of the agent\'s routes."""',
      '\n@abstractmethod\ndef _lane(self, asked: str | None) -> str | None: ...',
      `\n@abstractmethod\n${def} _send(self, call: Call[T]) -> T: ...`,
      ...operations.flatMap(method),
    ]),
  ];
}

/** Each file's text by its path. */
export function generate({ paths, components: { schemas } }) {
  const used = new Set(['Problem']);
  const named = (name) => used.add(name) && `api.${name}`;
  const operations = Object.entries(paths).flatMap(([path, entries]) =>
    Object.entries(entries).flatMap(([verb, entry]) => operation(path, verb, entry, schemas, named)),
  );
  const file = (name, blocks) => [
    fileURLToPath(new URL(`src/porthole/_generated/${name}.py`, import.meta.url)),
    `${HEADER}\n\n${blocks.join('\n\n\n')}\n`,
  ];
  return new Map([
    file('types', types(schemas, used)),
    file('operations', operationsClass(operations, false)),
    file('async_operations', operationsClass(operations, true)),
  ]);
}

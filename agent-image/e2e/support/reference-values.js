// Makes docs/reference/values.md from the chart's schema and its defaults.
import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { code, outlineOf, page, pathOf, table } from './reference-markdown.js';

export const VALUES = pathOf('docs/reference/values.md');
const read = (file) => parse(readFileSync(pathOf(`helm/porthole/${file}`), 'utf8'));

/** A group is an object whose keys are all known, and each of those keys is a value. */
function valuesOf(group, defaults, definitions, prefix = '') {
  return Object.entries(group.properties).flatMap(([name, own]) => {
    const target = (own.allOf?.[0] ?? own).$ref?.split('/').pop();
    const schema = { ...definitions[target], ...own };
    const isGroup = schema.additionalProperties === false;
    const value = { path: prefix + name, schema, isGroup, preset: defaults?.[name] };
    return [value, ...(isGroup ? valuesOf(schema, value.preset, definitions, `${value.path}.`) : [])];
  });
}

export function values() {
  const schema = read('values.schema.json');
  return valuesOf(schema, read('values.yaml'), schema.definitions);
}

/** Helm reads YAML 1.1, in which a bare `off` is false. */
const inline = (value) =>
  stringify(value, { version: '1.1', collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim();

const rowOf = ({ path, schema, isGroup, preset }) => [
  code(path),
  isGroup ? '' : outlineOf(schema),
  isGroup || preset === undefined ? '' : code(inline(preset)),
  schema.description,
];

const valueTable = (list) =>
  table(['Value', 'Type', 'Default', 'Meaning'], list.filter((it) => it.schema.description).map(rowOf));

export function valuesPage() {
  const all = values();
  const top = all.filter(({ path }) => !path.includes('.')).sort((a, b) => (a.path < b.path ? -1 : 1));
  return page('Chart values', '`values.schema.json` and `values.yaml` in `helm/porthole`', [
    'These are the settings of the Helm chart. The chart refuses an unknown or malformed value. [Operations](../platform/operations.md#values) says which to set for each task.',
    ...top.flatMap((value) => [
      `## ${value.path}`,
      value.isGroup && value.schema.description,
      valueTable(value.isGroup ? all.filter(({ path }) => path.startsWith(`${value.path}.`)) : [value]),
    ]),
  ]);
}

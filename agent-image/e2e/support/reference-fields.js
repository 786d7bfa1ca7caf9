// Makes docs/reference/fields.md from the CRDs.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { code, outlineOf, page, pathOf, plain, table } from './reference-markdown.js';

export const FIELDS = pathOf('docs/reference/fields.md');
const PLURALS = ['browsersessions', 'browsercontexts', 'browserpools'];
const KUBERNETES_OWN = ['affinity', 'tolerations'];

function fieldsOf(schema, prefix = '') {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const path = prefix + name;
    const inner = KUBERNETES_OWN.includes(name)
      ? []
      : fieldsOf(field.items ?? field, path + (field.items ? '[].' : '.'));
    return [{ path, schema: field, required: schema.required?.includes(name) }, ...inner];
  });
}

export const resources = () =>
  PLURALS.map((plural) => {
    const { names, versions } = parse(readFileSync(pathOf(`crds/${plural}.porthole.dev.yaml`), 'utf8')).spec;
    const root = versions[0].schema.openAPIV3Schema;
    const { spec, status } = root.properties;
    return { kind: names.kind, about: root.description, spec: fieldsOf(spec), status: fieldsOf(status) };
  });

function rowOf({ path, schema, required }) {
  const facts = [
    plain(schema.description ?? ''),
    required && 'Required.',
    schema.default && `Default: ${code(schema.default)}.`,
  ];
  return [code(path), outlineOf(schema), facts.filter(Boolean).join(' ')];
}

const fieldTable = (fields) => table(['Field', 'Type', 'Meaning'], fields.map(rowOf));

export const fieldsPage = () =>
  page('Fields of the resources', 'the CRDs in `crds/`', [
    'These are the fields that you can write in a manifest, and read in a status. [Resources](resources.md) says how each kind behaves, and has the conditions and reasons. `kubectl explain bs.spec` shows the same descriptions.',
    [
      '- A field is optional unless it says "Required". A required field is needed only when its parent is there.',
      "- The chart's [`sessionDefaults`](values.md#sessiondefaults) can change what an unset field means.",
      "- The lists in the chart's [`limits`](values.md#limits) are empty by default.",
      '- A duration is written as in Go, such as `90s` or `1h30m`, and is at least `1s`. It may begin with whole days of 24 hours: `7d`, `1d12h`.',
      '- `affinity` and `tolerations` have the same fields as in a Pod.',
    ].join('\n'),
    ...resources().flatMap(({ kind, about, spec, status }) => [
      `## ${kind}`,
      about,
      `### ${kind} spec`,
      fieldTable(spec),
      `### ${kind} status`,
      fieldTable(status),
    ]),
  ]);

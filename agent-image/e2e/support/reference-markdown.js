// What the generated pages of docs/reference share.
import { fileURLToPath } from 'node:url';

export const pathOf = (file) => fileURLToPath(new URL(`../../../${file}`, import.meta.url));

export const code = (text) => `\`${text}\``;

/** Text that was written for a terminal, in which Markdown must see no emphasis and no tag. */
export const plain = (text) => text.replace(/`[^`]*`|[*<]/g, (it) => (it.length > 1 ? it : `\\${it}`));

const row = (cells) =>
  `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;

export const table = (head, rows) => [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

export function page(title, source, blocks) {
  const notice = `\`npm run docs\` generates this page from ${source}. Do not edit it.`;
  return `${[`# ${title}`, notice, ...blocks].filter(Boolean).join('\n\n')}\n`;
}

export function boundsOf(schema) {
  const least = schema.minimum ?? schema.minLength ?? schema.minItems ?? schema.minProperties;
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems ?? schema.maxProperties;
  if (most === undefined) return '';
  if (most >= 2 ** 31 - 1) return `, from ${least}`;
  return `, ${least === undefined ? 'up' : least} to ${most}${'maximum' in schema ? '' : ' long'}`;
}

/** The type of a JSON schema, without the fields of the objects in it. */
export function outlineOf(schema) {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.items) return `list of ${outlineOf(schema.items)}${boundsOf(schema)}`;
  if (schema.additionalProperties) return `map${boundsOf(schema)}`;
  const type = [schema.type ?? 'string'].flat().join(' or ');
  return type === 'string' ? type : `${type}${boundsOf(schema)}`;
}

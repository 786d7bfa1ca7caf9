import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, test } from 'node:test';
import { COMMANDS, commandsPage } from './support/reference-commands.js';
import { FIELDS, fieldsPage, resources } from './support/reference-fields.js';
import { VALUES, values, valuesPage } from './support/reference-values.js';

const undescribed = (list) => list.filter(({ schema }) => !schema.description?.trim()).map(({ path }) => path);

describe('the generated reference', () => {
  for (const [path, generate] of [
    [FIELDS, fieldsPage],
    [VALUES, valuesPage],
    [COMMANDS, commandsPage],
  ]) {
    test(`${basename(path)} says what its source says`, async () => {
      assert.ok(
        readFileSync(path, 'utf8') === (await generate()),
        `${basename(path)} is stale: build, then npm run docs`,
      );
    });
  }

  test('describes every field of the resources', () => {
    assert.deepEqual(undescribed(resources().flatMap(({ spec, status }) => [...spec, ...status])), []);
  });

  test('describes every value of the chart, and every group at its top', () => {
    assert.deepEqual(undescribed(values().filter(({ path, isGroup }) => !isGroup || !path.includes('.'))), []);
  });
});

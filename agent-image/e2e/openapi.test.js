import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020.js';
import { generate } from '../../sdk/typescript/generate.js';
import { startAgent } from './support/agent.js';
import { checkAnswer } from './support/contract.js';
import { REFERENCE, reference } from './support/reference.js';

describe('the OpenAPI document', () => {
  let agent;
  let document;
  let entries;
  before(async () => {
    agent = await startAgent({ args: ['--no-start'], state: null });
    document = await agent.as(null).get('//openapi.json');
    entries = Object.entries(document.paths).flatMap(([path, verbs]) =>
      Object.entries(verbs).map(([verb, entry]) => ({ path, method: verb.toUpperCase(), ...entry })),
    );
  });
  after(() => agent.stop());

  test('is valid OpenAPI 3.1, with valid schemas and no name used twice', async () => {
    const validator = new Validator();
    assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
    assert.equal(validator.version, '3.1');
    const ajv = new Ajv();
    for (const [name, schema] of Object.entries(document.components.schemas))
      assert.ok(ajv.validateSchema(schema), `${name}: ${ajv.errorsText()}`);
    for (const key of ['operationId', 'x-mcp-tool']) {
      const names = entries.flatMap((entry) => entry[key] ?? []);
      assert.deepEqual(names, [...new Set(names)]);
    }
  });

  test('gives the bounds, choices and nulls of the records', () => {
    const { BrowserNavigateRequest: request, BrowserNavigateResponse: response } = document.components.schemas;
    assert.deepEqual(request.required, ['url']);
    assert.equal(request.additionalProperties, false);
    assert.deepEqual(request.properties.waitUntil.enum, ['load', 'domcontentloaded', 'networkidle']);
    assert.equal(request.properties.timeout.maximum, 600_000);
    assert.ok(response.required.includes('status'));
    assert.deepEqual(response.properties.status.anyOf, [{ type: 'integer' }, { type: 'null' }]);
  });

  test('names the server as the caller reached it', async () => {
    const { servers } = await agent.as(null).get('//sessions/a/b/openapi.json');
    assert.deepEqual(servers, [{ url: `${agent.base}/sessions/a/b` }]);
  });

  test('lists only routes that exist, and says which of them want a token', async () => {
    for (const { method, path, security, responses } of entries) {
      if (responses[101]) continue;
      const { status } = await agent.as(null).request(method, `/${path.replace(/\{\w+\}/g, 'x')}`);
      assert.equal(status, security.length ? 401 : 200, `${method} ${path}`);
    }
  });

  test('is what the tests hold each answer to', async () => {
    const headers = new Headers({ 'content-type': 'application/json' });
    const check = (status, body) =>
      checkAnswer(agent.base, 'POST', new URL('/v1/browser/stop', agent.base), { status, headers, body });
    await check(200, { state: 'inactive' });
    for (const body of [{}, { state: 'asleep' }, { state: 'inactive', more: 1 }])
      await assert.rejects(check(200, body), /against the OpenAPI document/);
    await assert.rejects(check(201, { state: 'inactive' }), /does not list/);
  });

  test("is what the SDK's types and methods say", () => {
    for (const [path, text] of generate(document))
      assert.ok(readFileSync(path, 'utf8') === text, `${path} is stale: build, then npm run docs`);
  });

  test('is what docs/reference/api.md says', () => {
    assert.ok(
      readFileSync(REFERENCE, 'utf8') === reference(document),
      'docs/reference/api.md is stale: build, then npm run docs',
    );
  });
});

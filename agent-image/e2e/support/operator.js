import assert from 'node:assert/strict';
import { generateKeyPairSync, sign } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { eventually, startAgent, TOKEN } from './agent.js';

/** No egress rule opens a pod's loopback, where the tests' sites are. These `browser.args` go around the forwarder. */
const TO_LOOPBACK = [
  '--proxy-bypass-list=127.0.0.1;localhost;*.localhost',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
];

/** An agent as it runs in a pod, with the operator's side of the talk. */
export async function startPod({ launch = {}, podUid = 'pod-1', env, ...options } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const agent = await startAgent({
    ...options,
    state: null,
    env: {
      PORTHOLE_OPERATOR_KEY: publicKey.export({ type: 'spki', format: 'der' }).toString('base64'),
      PORTHOLE_POD_UID: podUid,
      PORTHOLE_LAUNCH: JSON.stringify({ args: TO_LOOPBACK, ...launch }),
      ...env,
    },
  });
  const send = (method, path, message, token, key = privateKey) => {
    const body = JSON.stringify(message);
    const signature = sign(null, Buffer.from(body), key).toString('base64');
    return agent.as(token).request(method, path, body, { 'Porthole-Signature': signature });
  };
  /** Posts a signed message to one of the operator's routes. */
  agent.signed = (route, fields, key) => send('POST', `//internal/${route}`, { podUid, ...fields }, TOKEN, key);
  agent.assign = (fields = {}, key = privateKey) => {
    const session = { namespace: 'default', name: 'demo', uid: 'session-1' };
    const assignment = { id: 'a1', issuedAtMillis: Date.now(), podUid, session, token: TOKEN };
    return send('PUT', '//internal/assignment', { ...assignment, ...fields }, null, key);
  };
  /** Takes a copy of the logins as the operator does: the parts of each section, by its name. */
  agent.copy = async (fresh = true) => {
    const { status, headers } = await agent.signed('logins', { fresh });
    assert.equal(status, 200);
    const copy = {};
    for (const section of ['logins', 'bulk', 'tabs']) {
      for (let index = 0; index < Number.parseInt(headers.get(`porthole-section-${section}`), 10); index++) {
        copy[section] = [...(copy[section] ?? []), (await agent.signed('logins', { section, index })).body];
      }
    }
    return copy;
  };
  /** Sends a copy's parts, and then the assignment that names them. */
  agent.assignWith = async (copy, fields) => {
    const parts = {};
    for (const [section, all = []] of Object.entries(copy)) {
      for (const [index, part] of all.entries()) {
        const message = { podUid, section, index, bytes: part.toString('base64') };
        assert.equal((await send('PUT', '//internal/logins-part', message, null)).status, 204);
        parts[section] = index + 1;
      }
    }
    return agent.assign({ ...fields, logins: { parts } });
  };
  /** Waits for a report that satisfies the condition. */
  agent.reports = (condition) =>
    eventually(async () => {
      const state = await agent.get('//internal/state');
      return condition(state) && state;
    });
  return agent;
}

/** A section of a copy as JSON, and back. */
export const unzip = (parts) => JSON.parse(gunzipSync(Buffer.concat(parts)));
export const zip = (json) => [gzipSync(JSON.stringify(json))];

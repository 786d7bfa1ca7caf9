import assert from 'node:assert/strict';
import * as stateless from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

/** `text` and `json` expect a tool to succeed, and `fails` gives its complaint. */
export function callsOf(client) {
  const call = async (name, input, failing) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert.equal(Boolean(isError), failing, `${name} gave ${content[0].text}`);
    return content[0].text;
  };
  return {
    client,
    text: (name, input) => call(name, input, false),
    json: async (name, input) => JSON.parse(await call(name, input, false)),
    fails: (name, input) => call(name, input, true),
  };
}

const WHO = { name: 'porthole-test', version: '1' };
const bearing = (token) => ({ requestInit: { headers: { authorization: `Bearer ${token}` } } });

/** The official client of the protocols with sessions. */
export async function connectMcp(base, token, query = '') {
  const transport = new StreamableHTTPClientTransport(new URL(`${base}/mcp${query}`), bearing(token));
  const client = new Client(WHO);
  await client.connect(transport);
  return {
    ...callsOf(client),
    sessionId: transport.sessionId,
    async end() {
      await transport.terminateSession();
      await client.close();
    },
  };
}

/** The official client of protocol 2026-07-28, which may not fall back to an earlier one. */
export async function connectStateless(url, token) {
  const client = new stateless.Client(WHO, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new stateless.StreamableHTTPClientTransport(new URL(url), bearing(token)));
  return { ...callsOf(client), end: () => client.close() };
}

/** Signs in to the sample site as a model would, by the refs of a snapshot, and gives the next page's Markdown. */
export async function signIn(mcp, site, user) {
  await mcp.text('browser_navigate', { url: `${site}/login` });
  const snapshot = await mcp.text('browser_snapshot');
  const ref = (node) => new RegExp(`- ${node}.*\\[ref=(\\w+)\\]`).exec(snapshot)?.[1] ?? assert.fail(snapshot);
  await mcp.text('browser_type', { ref: ref('textbox "User"'), text: user });
  await mcp.text('browser_type', { ref: ref('textbox "Password"'), text: 'open-sesame-42' });
  await mcp.text('browser_click', { ref: ref('button "Sign in"') });
  return mcp.text('browser_markdown');
}

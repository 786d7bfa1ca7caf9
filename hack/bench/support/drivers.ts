import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type LocalAgent, startAgent, startTwin } from './local.ts';
import { tempDir } from './processes.ts';
import type { Rest } from './rest.ts';

/** Where hack/dev bench has installed the peers. */
export const PEERS = join(process.env.BENCH_PEERS ?? '', 'node_modules');

/** What an AI agent asks of a browser tool, each tool by its own quickest way. */
export interface Driver {
  navigate(url: string): Promise<unknown>;
  click(selector: string): Promise<unknown>;
  fill(selector: string, text: string): Promise<unknown>;
  /** Fills the fields, presses the button, and gives the text in which a model sees the result. */
  send(fields: Record<string, string>, button: string): Promise<string>;
  screenshot(): Promise<Buffer>;
  snapshot(): Promise<string>;
  close?(): Promise<unknown>;
}

export function porthole(rest: Rest, lane = 'default'): Driver {
  return {
    navigate: (url) => rest.post('/navigate', { url, lane }),
    click: (selector) => rest.post('/click', { selector, lane }),
    fill: (selector, text) => rest.post('/type', { selector, text, clear: true, lane }),
    async send(fields, button) {
      const typing = Object.entries(fields).map(([selector, text]) => ({
        action: 'type',
        selector,
        text,
        clear: true,
      }));
      const steps = [...typing, { action: 'click', selector: button }];
      return `${await rest.bytes('POST', '/batch', { steps, observe: 'changes', lane })}`;
    },
    screenshot: () => rest.bytes('GET', `/screenshot?format=png&lane=${lane}`),
    snapshot: async () => (await rest.get<{ snapshot: string }>(`/snapshot?maxChars=0&lane=${lane}`)).snapshot,
  };
}

async function playwrightMcp(cdpUrl: string): Promise<Driver> {
  const client = new Client({ name: 'benchmark', version: '1' });
  const options = [`--cdp-endpoint=${cdpUrl}`, '--timeout-settle=0', '--snapshot-mode=none', '--codegen=none'];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(PEERS, '@playwright/mcp/cli.js'), ...options],
      cwd: tempDir(),
    }),
  );
  const call = async (name: string, given: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name: `browser_${name}`, arguments: given });
    if (isError) throw new Error(JSON.stringify(content));
    return content as { text?: string; data?: string }[];
  };
  return {
    navigate: (url) => call('navigate', { url }),
    click: (target) => call('click', { target }),
    fill: (target, text) => call('type', { target, text }),
    async send(values, target) {
      const fields = Object.entries(values).map(([target, value]) => ({
        name: target,
        type: 'textbox',
        target,
        value,
      }));
      const answers = [await call('fill_form', { fields }), await call('click', { target }), await call('snapshot')];
      return answers
        .flat()
        .map(({ text }) => text)
        .join('');
    },
    screenshot: async () =>
      Buffer.from((await call('take_screenshot', { type: 'png' })).find(({ data }) => data)?.data ?? '', 'base64'),
    snapshot: async () => (await call('snapshot')).map(({ text }) => text).join(''),
    close: () => client.close(),
  };
}

async function agentBrowser(cdpUrl: string): Promise<Driver> {
  const home = tempDir();
  const program = join(PEERS, `agent-browser/bin/agent-browser-linux-${process.arch}`);
  const env = { HOME: home, XDG_RUNTIME_DIR: home, DO_NOT_TRACK: '1' };
  const call = async (...args: string[]) => (await promisify(execFile)(program, args, { env, maxBuffer: 1e8 })).stdout;
  await call('connect', cdpUrl);
  return {
    navigate: (url) => call('open', url),
    click: (selector) => call('click', selector),
    fill: (selector, text) => call('fill', selector, text),
    send: (fields, button) =>
      call(
        'batch',
        ...Object.entries(fields).map(([selector, text]) => `fill '${selector}' '${text}'`),
        `click '${button}'`,
        'snapshot',
      ),
    screenshot: () => call('screenshot', `${home}/page.png`).then(() => readFile(`${home}/page.png`)),
    snapshot: () => call('snapshot'),
    close: () => call('close'),
  };
}

export type Drivers = Record<'Porthole' | 'Playwright MCP' | 'agent-browser', Driver>;

/** Runs the work with Porthole and its two peers, each on a Chromium of its own with the same switches. */
export async function withDrivers(work: (drivers: Drivers, agent: LocalAgent) => Promise<void>): Promise<void> {
  const agent = await startAgent();
  const drivers: Drivers = {
    Porthole: porthole(agent.rest, 'named'),
    'Playwright MCP': await playwrightMcp(await startTwin(agent)),
    'agent-browser': await agentBrowser(await startTwin(agent)),
  };
  try {
    await work(drivers, agent);
  } finally {
    for (const driver of Object.values(drivers)) await driver.close?.();
  }
}

export function eachDriver<T>(drivers: Drivers, make: (driver: Driver) => T): Record<keyof Drivers, T> {
  const made = Object.entries(drivers).map(([name, driver]) => [name, make(driver)]);
  return Object.fromEntries(made);
}

// Two MCP clients use one session, and it prints what each saw. It knows only the session's Secret, as environment variables.
import { connectMcp, signIn } from '../../../../agent-image/e2e/support/mcp.js';

const { PORTHOLE_API_URL, PORTHOLE_MCP_URL, PORTHOLE_TOKEN, PORTHOLE_AGENT_TOKEN } = process.env;
const site = 'http://sample-site.default.svc';
const one = await connectMcp(PORTHOLE_API_URL, PORTHOLE_TOKEN);
const two = await connectMcp(PORTHOLE_MCP_URL.replace(/\/mcp$/, ''), PORTHOLE_AGENT_TOKEN);

const { tools } = await one.client.listTools();
await two.text('browser_navigate', { url: `${site}/login` });
const page = await signIn(one, site, 'ada');
const tabs = [(await one.json('browser_tabs')).tabs, (await two.json('browser_tabs')).tabs];
await one.end();
await two.end();

const refusal = await connectMcp(PORTHOLE_API_URL, 'wrong').then(
  (mcp) => mcp.end().then(() => 'connected'),
  (error) => error.code,
);

console.log(`tools: ${tools.map((tool) => tool.name).join(' ')}`);
console.log(`form: ${/Signed in.*/.exec(page)?.[0] ?? page}`);
console.log(`tabs: ${tabs.map((own) => own.map((tab) => tab.title).join(', ')).join(' | ')}`);
console.log(`lanes: ${new Set(tabs.flat().map((tab) => tab.lane)).size}`);
console.log(`with a wrong token: ${refusal}`);

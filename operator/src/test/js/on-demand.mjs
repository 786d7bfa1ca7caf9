// The official TypeScript clients of both protocols sign in through the gateway's one URL, and it prints what each saw.
import { connectMcp, connectStateless, signIn } from '../../../../agent-image/e2e/support/mcp.js';

const { PORTHOLE_MCP_URL, PORTHOLE_AGENT_TOKEN: token, SITE } = process.env;
const connect = () => connectMcp(PORTHOLE_MCP_URL.replace(/\/mcp$/, ''), token);
const greeting = (page) => /Signed in.*/.exec(page)?.[0] ?? page;
const laneOf = async (mcp) => (await mcp.json('browser_tabs')).tabs[0].lane;

const first = await connect();
console.log(`with sessions: ${greeting(await signIn(first, SITE, 'ada'))}`);
const beside = await connect();

console.log(`lanes: ${await laneOf(first)}, ${await laneOf(beside)}`);
// One leaves without a word, as most do.
await Promise.all([first.end(), beside.client.close()]);
const next = await connect();
console.log(`the next session: ${await laneOf(next)}, ${greeting(await next.text('browser_markdown'))}`);
await next.end();

const stateless = await connectStateless(`${PORTHOLE_MCP_URL}?lane=new`, token);
console.log(`stateless: ${greeting(await signIn(stateless, SITE, 'bob'))}`);
const { id, viewUrl } = await stateless.json('ask_human', { instruction: 'Look', wait: 0 });
console.log(`link: ${viewUrl}`);
await stateless.json('ask_human', { id, cancel: true });
await stateless.end();

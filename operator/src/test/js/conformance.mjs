// Prints what the official conformance suite objects to.
import { conformanceFailures } from '../../../../agent-image/e2e/support/conformance.js';

console.log(JSON.stringify(await conformanceFailures(process.env.PORTHOLE_MCP_URL, process.env.PORTHOLE_AGENT_TOKEN)));

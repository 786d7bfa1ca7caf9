import { type Command, FULL, LANE } from '../command.js';
import { bridge } from '../mcp/bridge.js';
import { findServer } from '../mcp/server.js';
import { Upstream } from '../mcp/upstream.js';

export const mcp: Command = {
  name: 'mcp',
  usage: '',
  about:
    'Serve MCP on standard input and output, for a desktop host. It leads to --session, or else to browsers on demand ' +
    'at --gateway, or else to PORTHOLE_MCP_URL or PORTHOLE_API_URL.',
  flags: [LANE, FULL],
  async run(args, signal) {
    args.expect();
    const find = () => findServer(args, signal);
    const upstream = new Upstream(await find(), find);
    try {
      await bridge(upstream, signal);
    } finally {
      await upstream.close();
    }
    return undefined;
  },
};

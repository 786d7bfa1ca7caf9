import { readFileSync, readlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { start, tempDir, until } from './processes.ts';
import { Rest } from './rest.ts';

interface Status {
  state: string;
  resolution: { width: number; height: number };
  processes: { name: string; pid: number }[];
}

export interface LocalAgent {
  rest: Rest;
  pid: number;
  chromium: string;
  switches: string[];
  /** The browser's own CDP, past the agent. */
  directUrl: string;
}

function imageJvmOptions(): string[] {
  const written = /AS agent-base.*?printf '%s\\n'(.*?)>\/opt\/java\/jvm.options/s.exec(
    readFileSync('Dockerfile', 'utf8'),
  );
  const options = written?.[1]?.match(/-X\S+/g);
  if (!options) throw new Error("The Dockerfile no longer writes the JVM's options with printf");
  return options;
}

/** The agent's jar, with the JVM options of its image. */
export async function startAgent(): Promise<LocalAgent> {
  const token = 'benchmark';
  const { child, prints } = start(
    'java',
    [
      ...imageJvmOptions(),
      ...(process.env.BENCH_JVM_OPTIONS?.split(' ') ?? []),
      ...['-jar', resolve('agent-image/target/porthole-agent.jar')],
      ...['serve', '--port=0', `--state-dir=${tempDir()}`],
    ],
    { PORTHOLE_TOKEN: token },
  );
  const rest = new Rest(await prints(/listening on (\S+)\n/), token);
  const { processes } = await until(async () => {
    const status = await rest.get<Status>('/status');
    return status.state === 'active' && status;
  });
  const browser = processes.find(({ name }) => /chromium/i.test(name))?.pid;
  // Chromium rewrites its arguments into one string.
  const switches = readFileSync(`/proc/${browser}/cmdline`, 'utf8')
    .replace(/\0+$/, '')
    .split(/[ \0](?=--)/)
    .slice(1);
  const profile = switches.find((it) => it.startsWith('--user-data-dir='))?.replace(/.*?=/, '');
  const [port, path] = readFileSync(`${profile}/DevToolsActivePort`, 'utf8').split('\n');
  const chromium = readlinkSync(`/proc/${browser}/exe`);
  return { rest, pid: child.pid ?? 0, chromium, switches, directUrl: `ws://127.0.0.1:${port}${path}` };
}

/** Starts a Chromium like the agent's, on a display of its own and with no agent attached, and gives its CDP URL. */
export async function startTwin({ chromium, switches }: LocalAgent): Promise<string> {
  const size = switches.find((it) => it.startsWith('--window-size='))?.replace(/.*=(\d+),(\d+)/, '$1x$2');
  const xvfb = start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', `${size}x24`]);
  const DISPLAY = `:${await xvfb.prints(/^(\d+)$/m)}`;
  const shared = switches.filter((it) => !/^--(user-data-dir|no-startup-window|proxy-|host-resolver)/.test(it));
  const browser = start(chromium, [...shared, `--user-data-dir=${tempDir()}`, 'about:blank'], { DISPLAY });
  return browser.prints(/DevTools listening on (\S+)/);
}

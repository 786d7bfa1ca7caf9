import { spawnSync } from 'node:child_process';
import { outsideCi } from './tools.js';

// Chromium offers WebRTC only the address of the default route.
const NETWORK = `ip link set lo up && ip link add media type veth peer name unused && ip link set unused up &&
  ip link set media up && ip address add 10.255.0.1/30 dev media && ip route add default dev media`;

const sealed = (command, options) =>
  spawnSync(
    'unshare',
    [process.getuid() === 0 ? '-n' : '-rn', 'sh', '-c', `${NETWORK} && exec "$@"`, 'sh', ...command],
    options,
  );

/**
 * Runs this test file again in a network of its own, whose one interface leads nowhere, and exits with its result.
 * It returns only there, or else with the reason why there can be no such network.
 */
export function sealNetwork() {
  if (process.env.SEALED_NETWORK) return false;
  const unsealable = outsideCi(sealed(['true']).status !== 0 && 'unshare and ip cannot make a network namespace here');
  if (unsealable) return unsealable;
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exit(sealed(again, { stdio: 'inherit', env: { ...process.env, SEALED_NETWORK: '1' } }).status ?? 1);
}

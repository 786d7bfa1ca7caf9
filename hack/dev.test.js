// hack/dev as a newcomer has it: not root, with none of its tools, and with a script in the place of Docker.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

const ROOT = new URL('..', import.meta.url).pathname;
const BASICS =
  'bash cat chmod cut date dirname grep id ln mkdir mktemp mv rm sed sha256sum sleep tail touch uname xargs';
const AS_A_USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

/** Runs a script of hack/ with only the basic programs and these shell scripts, each of which logs its arguments. */
function run(t, programs, command, ...args) {
  const home = mkdtempSync(join(tmpdir(), 'porthole-dev-'));
  t.after(() => rmSync(home, { recursive: true }));
  cpSync(join(ROOT, 'hack'), join(home, 'hack'), { recursive: true });
  // A cluster that runs meanwhile has the ports.
  appendFileSync(join(home, 'hack/lib/common.sh'), 'need_free_ports() { :; }\n');
  const bin = join(home, 'bin');
  mkdirSync(bin);
  for (const path of execFileSync('sh', ['-c', `for it in ${BASICS}; do command -v $it; done`], { encoding: 'utf8' })
    .trim()
    .split('\n')) {
    symlinkSync(path, join(bin, path.split('/').at(-1)));
  }
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\necho ${name} "$@" >>"$HOME/calls"\n${script}\n`, { mode: 0o755 });
  }
  writeFileSync(join(home, 'calls'), '');
  chmodSync(join(home, 'calls'), 0o666);
  chmodSync(home, 0o777);
  const { status, stderr } = spawnSync(join(home, command), args, {
    ...AS_A_USER,
    cwd: home,
    env: { HOME: home, PATH: bin },
    encoding: 'utf8',
    timeout: 60_000,
  });
  return { status, stderr, calls: readFileSync(join(home, 'calls'), 'utf8') };
}

const DENIED = 'echo "permission denied while trying to connect to the Docker daemon socket" >&2; exit 1';

test('one message names the docker group and every tool that cannot be fetched', (t) => {
  const { status, stderr } = run(t, { docker: DENIED, curl: 'exit 22' }, 'hack/dev', 'up');
  assert.equal(status, 1);
  assert.equal(stderr.match(/^error/gm).length, 1);
  assert.match(stderr, /usermod -aG docker.*\n.*micromamba cannot be downloaded.*kubernetes-client.*kubernetes-helm/);
});

test('the tests name all that needs root in one command', (t) => {
  const programs = { docker: '', curl: 'exit 22', 'apt-get': '', 'dpkg-query': 'exit 1', promtool: '', chromium: '' };
  const { stderr } = run(t, programs, 'hack/dev', 'test');
  const [install, ...more] = stderr.match(/sudo apt-get install.*/g);
  assert.deepEqual(more, []);
  for (const name of ['ffmpeg', 'xvfb', 'python3-doc', 'iproute2'])
    assert.equal(install.split(` ${name}`).length, 2, name);
});

test('what can be installed without root is installed before the message', (t) => {
  const { stderr, calls } = run(t, { micromamba: '', curl: '' }, 'hack/dev', 'up');
  assert.match(calls, /create .*kubernetes-helm\n.*create .*kubernetes-client/);
  assert.match(stderr, /Docker is not installed/);
});

const k3s = ({ running, bridgeFilter }) => ({
  kubectl: '',
  docker: `case "$*" in
    "container inspect --format"*) echo ${running} ;;
    "container inspect"*) exit 1 ;;
    logs*) echo "failed to find memory cgroup" ;;
    *bridge-nf-call*) ${bridgeFilter} ;;
    exec*) ${running} ;;
  esac`,
});

test('a k3s that exits is reported with its last lines, and not waited for', (t) => {
  const { status, stderr } = run(t, k3s({ running: false }), 'hack/cluster/k3s', 'up');
  assert.equal(status, 1);
  assert.match(stderr, /failed to find memory cgroup\n.*k3s exited/);
});

test('a kernel without br_netfilter is named', (t) => {
  const { stderr } = run(t, k3s({ running: true, bridgeFilter: false }), 'hack/cluster/k3s', 'up');
  assert.match(stderr, /sudo modprobe br_netfilter/);
});

test('k3s keeps the imported images when the disk fills', (t) => {
  const { status, calls } = run(t, k3s({ running: true, bridgeFilter: true }), 'hack/cluster/k3s', 'up');
  assert.equal(status, 0);
  assert.match(calls, /docker run .*image-gc-high-threshold=100/);
});

test("a release in the user's cluster that hack/dev did not install is left alone", (t) => {
  const programs = { docker: '', curl: '', kind: '', kubectl: '', helm: 'echo "routing: {}"' };
  const { stderr, calls } = run(t, programs, 'hack/dev', 'up', '--context', 'kind-work');
  assert.match(stderr, /kind-work has a release of Porthole that hack\/dev did not install/);
  assert.doesNotMatch(calls, /upgrade|apply|docker build/);
});

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempDir } from './support/agent.js';
import { startPod } from './support/operator.js';
import { outsideCi } from './support/tools.js';

// Chromium keeps no sandbox as root, so it runs in a user namespace in which it is somebody else.
const AS_A_USER = 'unshare --user --map-user=1000 --map-group=1000';
const skip = outsideCi(
  spawnSync('sh', ['-c', `${AS_A_USER} true`]).status !== 0 && 'unshare cannot make a user namespace here',
);

test('a browser that has its sandbox is reported as sandboxed', { skip }, async (t) => {
  const browser = join(tempDir(), 'chromium');
  writeFileSync(browser, `#!/bin/sh\nexec ${AS_A_USER} chromium "$@"\n`, { mode: 0o755 });
  const pod = await startPod({ args: [`--browser-path=${browser}`], launch: { sandbox: true, headless: true } });
  t.after(() => pod.stop());
  await pod.assign();
  assert.equal((await pod.until('active')).sandboxed, true);
  assert.equal((await pod.get('//internal/state')).sandboxed, true);
  await pod.post('/navigate', { url: 'chrome://sandbox' });
  assert.match(await pod.evaluate('document.body.innerText'), /You are adequately sandboxed/);
});

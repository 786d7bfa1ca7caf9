import { spawnSync } from 'node:child_process';

/** The `skip` option of a test that this machine cannot run for that reason, if any. In CI the test runs, and so fails. */
export const outsideCi = (reason) => !process.env.CI && reason;

export const unlessInstalled = (program) =>
  outsideCi(spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0 && `${program} is not on the PATH`);

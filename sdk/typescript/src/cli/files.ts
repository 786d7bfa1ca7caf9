import { randomUUID } from 'node:crypto';
import { constants, fchmodSync, fstatSync } from 'node:fs';
import { access, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { badUsage, Failure, messageOf } from './failure.js';

const PRIVATE = 0o600;

/** `-` is standard input. */
export async function readInput(path: string, signal: AbortSignal): Promise<Buffer> {
  try {
    return await (path === '-' ? buffer(addAbortSignal(signal, process.stdin)) : readFile(path));
  } catch (error) {
    throw badUsage(`${path} cannot be read: ${messageOf(error)}.`);
  }
}

/** Windows writes UTF-16 with a byte-order mark. */
export async function readText(path: string, signal: AbortSignal): Promise<string> {
  const bytes = await readInput(path, signal);
  try {
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw badUsage(`${path === '-' ? 'Standard input' : path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export type Output = (content: Uint8Array | string) => Promise<void>;

/** Checks the place before any work is done. `-` is standard output. A file is replaced whole or not at all. */
export async function openOutput(path: string, { secret = false } = {}): Promise<Output> {
  if (path === '-') return standardOutput(secret);
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => undefined);
  if (existing?.isDirectory()) throw badUsage(`${path} is a folder. Name a file.`);
  // A rename would put a file in the place of a pipe or a device.
  if (existing && !existing.isFile()) return (content) => writeFile(target, content);
  await access(dirname(target), constants.W_OK).catch((error) => {
    throw badUsage(`${path} cannot be written: ${messageOf(error)}.`);
  });
  const mode = secret ? PRIVATE : existing?.mode;
  return async (content) => {
    const partial = `${target}.${randomUUID().slice(0, 8)}.partial`;
    try {
      await writeFile(partial, content, { mode, flag: 'wx', flush: true });
      await rename(partial, target);
    } catch (error) {
      await rm(partial, { force: true });
      throw new Failure('not-written', `${path} cannot be written: ${messageOf(error)}.`);
    }
  };
}

function standardOutput(secret: boolean): Output {
  if (process.stdout.isTTY) throw badUsage('This is not for a terminal. Name a file, or redirect the output.');
  // The shell has made the file of a redirection, with its own umask.
  if (secret && fstatSync(1).isFile()) fchmodSync(1, PRIVATE);
  return (content) => new Promise((resolve) => process.stdout.write(content, () => resolve()));
}

import type { Arguments, Flag } from '../arguments.js';
import { type Command, FULL, LANE, printResult } from '../command.js';
import { closing, connect, endpointOf, tokenOf } from '../connection.js';
import { EXIT, exitCodeOf } from '../failure.js';
import { openOutput, readInput } from '../files.js';
import { tell, withProgress } from '../terminal.js';
import type { Field, Operation } from './operation.js';
import { hasFile, labelOf, positionalFields, requestOf, takesRef, usageOf } from './request.js';
import { textOf } from './text.js';
import { placeholder } from './values.js';

/** The fields by which an answer of status 200 still reports a failure. */
interface Answer extends Record<string, unknown> {
  ok?: boolean;
  found?: boolean;
  outcome?: string;
  error?: { kind?: string; type?: string };
  nextOffset?: number;
}

/** Their answers are files for other programs, so they are JSON without `--json` too. */
const JSON_DOCUMENTS = ['storage-state', 'openapi', 'har'];

function flagOf(field: Field): Flag {
  if (field.flag === LANE.name) return LANE;
  const about = field.name === 'observe' ? 'Whether to print what changed on the page. Default: changes.' : field.about;
  return { name: field.flag, about, value: placeholder(field), repeats: field.list };
}

export function commandOf(operation: Operation): Command {
  const { name, about, fields, parameters, scopes, takesFile, picture } = operation;
  const last = positionalFields(operation).at(-1);
  const file = takesFile
    ? 'The file to send, or - for standard input.'
    : 'The file to write, or - for standard output.';
  return {
    name,
    usage: usageOf(operation),
    about: needsFull(operation) ? `${about} It needs a token of scope ${scopes.join(' or ')}.` : about,
    details: [
      ...parameters.map((it) => [it.name.toUpperCase(), it.about]),
      ...(takesRef(operation) ? [['REF', 'The same as --ref.']] : []),
      ...positionalFields(operation).map((it) => [labelOf(it), `The same as --${it.flag}.`]),
      ...(hasFile(operation) ? [['FILE', file]] : []),
    ],
    flags: [
      ...fields.filter(({ flag }) => flag !== 'profile').map(flagOf),
      ...(last
        ? [{ name: 'stdin', about: `Read ${labelOf(last)} from standard input, without its last line break.` }]
        : []),
      ...(picture ? [{ name: 'output', short: 'o', value: 'FILE', about: `Write the ${picture} to this file.` }] : []),
      ...(scopes.includes('agent') ? [FULL] : []),
    ],
    run: (args, signal) => run(operation, args, signal),
  };
}

const needsFull = ({ scopes }: Operation) => scopes.length > 0 && !scopes.includes('agent');

async function run(operation: Operation, args: Arguments, signal: AbortSignal): Promise<number | undefined> {
  const { name, method, answer: form, takesFile, picture, scopes } = operation;
  const { path, fields, file = args.get('output') } = await requestOf(operation, args, signal);
  const content = takesFile && file !== undefined ? await readInput(file, signal) : undefined;
  const output = !takesFile && file !== undefined ? await openOutput(file) : undefined;

  const received = await closing(connect(args, signal), (connection) => {
    const token = scopes.length ? tokenOf(connection, args.on('full-token') || needsFull(operation)) : 'none';
    const endpoint = endpointOf(connection.baseUrl, token, connection.profile);
    return withProgress(
      () => `the browser has not finished '${name}'.`,
      args.on('quiet'),
      () => endpoint.send<unknown>({ method, path, answer: form, content }, { ...fields, signal }),
    );
  });

  if (received instanceof Uint8Array) {
    await output?.(received);
    const sizeBytes = received.length;
    return file === '-' ? undefined : printResult(args, { file, sizeBytes }, `Wrote ${file} (${sizeBytes} bytes).`);
  }
  const answer = received as Answer;
  if (picture && typeof answer[picture] === 'string' && (output || !args.on('json'))) {
    await output?.(Buffer.from(answer[picture], 'base64'));
    if (file === '-') return undefined;
    answer[picture] = file ?? '(give --output FILE for it)';
  }
  printResult(args, answer, JSON_DOCUMENTS.includes(name) ? JSON.stringify(answer, null, 2) : textOf(answer));
  if (answer.nextOffset && !args.on('json')) tell(`There is more. Go on with --offset ${answer.nextOffset}.`);
  return exitCode(answer);
}

function exitCode({ ok, found, outcome, error }: Answer): number | undefined {
  if (ok === false) return exitCodeOf(error?.kind ?? error?.type?.split('/').pop() ?? '');
  if (found === false) return EXIT.timeout;
  if (outcome === 'needs-person') return EXIT.person;
  return outcome === 'rejected' || outcome === 'no-form' ? EXIT.failed : undefined;
}

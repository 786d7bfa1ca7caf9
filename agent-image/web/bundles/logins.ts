// Reads and writes one origin's storage, in an empty document that the agent has made up for that origin.
// Arguments and answers are JSON text, which keeps half a surrogate pair intact.
import {
  type Database,
  deleteDatabase,
  MAX_BYTES,
  opensWithin,
  readDatabase,
  tooLarge,
  writeDatabase,
} from '../logins/databases';

interface Stored {
  origin: string;
  localStorage: { name: string; value: string }[];
  indexedDB?: Database[];
}

/** For the storage of a third party's frame, the name goes on with the site that shows the frame. */
const originOf = (name: string) => name.replace(/\/\^.*/, '');

async function databaseNames({ origin }: Stored) {
  if (location.origin !== originOf(origin)) throw new Error(`the browser takes it to ${location.origin}`);
  return (await indexedDB.databases()).flatMap(({ name }) => name ?? []).sort();
}

/** An origin that is over the limit by itself loses its largest databases, and not its login. */
function shedDatabases(stored: Stored, notes: Set<string>) {
  if (!stored.indexedDB) return;
  const size = (value: unknown) => new Blob([JSON.stringify(value)]).size;
  let excess = size(stored) - MAX_BYTES;
  if (excess <= 0) return;
  const sized = stored.indexedDB.map((database) => ({ database, bytes: size(database) }));
  for (const { database, bytes } of sized.sort((a, b) => b.bytes - a.bytes)) {
    if (excess <= 0) break;
    excess -= bytes;
    stored.indexedDB = stored.indexedDB.filter((it) => it !== database);
    notes.add(tooLarge(database.name));
  }
}

async function read(json: string, patienceMillis: number) {
  const stored: Stored = JSON.parse(json);
  const notes = new Set<string>();
  const names = await databaseNames(stored);
  const opens = await Promise.all(names.map((name) => opensWithin(name, patienceMillis)));
  for (const name of names.filter((_, i) => opens[i])) {
    const database = await readDatabase(name, notes);
    if (database) stored.indexedDB = [...(stored.indexedDB ?? []), database];
  }
  stored.localStorage = Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i) ?? '')
    .sort()
    .map((name) => ({ name, value: localStorage.getItem(name) ?? '' }));
  shedDatabases(stored, notes);
  return JSON.stringify({ stored, notes: [...notes], heldUp: names.filter((_, i) => !opens[i]) });
}

/** Makes the storage as wanted, and names what it could not write. A database that is too large to read stays. */
async function write(json: string) {
  const stored: Stored = JSON.parse(json);
  const notes: string[] = [];
  const attempt = async (what: string, work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      notes.push(`${what} was refused (${error instanceof Error ? error.message : error})`);
    }
  };
  const names = await databaseNames(stored);
  localStorage.clear();
  for (const { name, value } of stored.localStorage) {
    await attempt(`localStorage '${name}'`, () => localStorage.setItem(name, value));
  }
  const wanted = new Map(stored.indexedDB?.map((database) => [database.name, database]));
  for (const name of new Set([...names, ...wanted.keys()])) {
    await attempt(`IndexedDB '${name}'`, async () => {
      const present = names.includes(name) ? await readDatabase(name, new Set()) : undefined;
      const database = wanted.get(name);
      if (present !== null) await (database ? writeDatabase(database, present) : deleteDatabase(name));
    });
  }
  return JSON.stringify({ stored: { origin: stored.origin, localStorage: [] }, notes, heldUp: [] });
}

const WORK = { read, write };
type Call = [work: keyof typeof WORK, json: string, patienceMillis: number];

let frame: Promise<HTMLIFrameElement> | undefined;

/** Reads or writes here, or in a frame of the origin. */
export async function run(...call: Call): Promise<string> {
  const [work, json, patienceMillis] = call;
  const { origin }: Stored = JSON.parse(json);
  if (origin === originOf(origin)) return WORK[work](json, patienceMillis);
  frame ??= new Promise((resolve) => {
    const element = document.documentElement.appendChild(document.createElement('iframe'));
    element.onload = () => resolve(element);
    element.src = `${originOf(origin)}/frame`;
  });
  const { port1, port2 } = new MessageChannel();
  (await frame).contentWindow?.postMessage(call, originOf(origin), [port2]);
  const { data } = await new Promise<MessageEvent>((resolve) => (port1.onmessage = resolve));
  if (typeof data !== 'string') throw data;
  return data;
}

export function serveParent() {
  addEventListener('message', async ({ data: [work, json, patienceMillis], ports }: MessageEvent<Call>) => {
    ports[0]?.postMessage(await WORK[work](json, patienceMillis).catch((error) => new Error(String(error))));
  });
}

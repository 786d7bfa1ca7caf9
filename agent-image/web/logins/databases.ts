// Whole IndexedDB databases, to and from the JSON of Playwright's storageState.
import { Opaque, pack, unpack } from './values';

/** What all origins together may store, as the agent's OriginLedger has it. */
export const MAX_BYTES = 12 << 20;

export const tooLarge = (name: string) =>
  `IndexedDB '${name}' is left out, since storage may have ${MAX_BYTES >> 20} MiB`;

interface Keyed {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

interface Store extends Keyed {
  autoIncrement?: boolean;
  indexes?: (Keyed & { multiEntry?: boolean; unique?: boolean })[];
  records?: Record<string, unknown>[];
}

export interface Database {
  name: string;
  version: number;
  stores: Store[];
}

const answer = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function using<T>(request: IDBOpenDBRequest, work: (db: IDBDatabase) => Promise<T>): Promise<T> {
  const db = await answer(request);
  try {
    return await work(db);
  } finally {
    db.close();
  }
}

/** Opening a database that has just been deleted would make it again. */
function openExisting(name: string) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.transaction?.abort();
  return request;
}

const keyed = ({ name, keyPath }: IDBObjectStore | IDBIndex): Keyed =>
  Array.isArray(keyPath) ? { name, keyPathArray: keyPath } : { name, keyPath: keyPath ?? undefined };

/** Visits the records until the visitor says no. One that JSON cannot hold comes as the reason why not. */
async function walk(
  store: IDBObjectStore,
  visit: (record: Record<string, unknown> | Opaque, key: IDBValidKey) => boolean,
) {
  const request = store.openCursor();
  for (let cursor = await answer(request); cursor; cursor = await answer(request)) {
    let record: Record<string, unknown> | Opaque;
    try {
      record = { ...(store.keyPath === null && pack('key', cursor.key)), ...pack('value', cursor.value) };
    } catch (error) {
      if (!(error instanceof Opaque)) throw error;
      record = error;
    }
    if (!visit(record, cursor.key)) return;
    cursor.continue();
  }
}

/** Whether it opens in time. A deletion or an upgrade that a page holds up keeps everyone else waiting behind it. */
export const opensWithin = (name: string, millis: number) =>
  Promise.race([
    using(openExisting(name), async () => true).catch(() => false),
    new Promise<boolean>((resolve) => setTimeout(resolve, millis, false)),
  ]);

/** Null for one that is too large. What is left out is added to the notes. */
export function readDatabase(name: string, notes: Set<string>): Promise<Database | null> {
  return using(openExisting(name), async (db) => {
    const names = [...db.objectStoreNames];
    const transaction = names.length ? db.transaction(names) : undefined;
    const stores: Store[] = [];
    let chars = 0;
    for (const store of names.flatMap((it) => transaction?.objectStore(it) ?? [])) {
      const indexes = [...store.indexNames]
        .map((it) => store.index(it))
        .map((index) => ({ ...keyed(index), multiEntry: index.multiEntry, unique: index.unique }));
      const records: Record<string, unknown>[] = [];
      await walk(store, (record) => {
        if (record instanceof Opaque) {
          notes.add(`records of IndexedDB '${name}' that hold a ${record.message} are left out`);
        } else {
          records.push(record);
          chars += JSON.stringify(record).length;
        }
        return chars <= MAX_BYTES;
      });
      if (chars > MAX_BYTES) {
        notes.add(tooLarge(name));
        return null;
      }
      stores.push({ ...keyed(store), autoIncrement: store.autoIncrement, indexes, records });
    }
    return { name, version: db.version, stores };
  });
}

export const deleteDatabase = (name: string) => answer(indexedDB.deleteDatabase(name));

const shapeOf = ({ version, stores }: Database) =>
  JSON.stringify([version, stores.map((store) => ({ ...store, records: undefined }))]);

/** Makes the database as wanted. While its shape stays, so do the records that JSON cannot hold. */
export async function writeDatabase(wanted: Database, present: Database | undefined) {
  if (JSON.stringify(present) === JSON.stringify(wanted)) return;
  if (present && shapeOf(present) !== shapeOf(wanted)) await deleteDatabase(wanted.name);
  const request = indexedDB.open(wanted.name, wanted.version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, keyPathArray, autoIncrement, indexes = [] } of wanted.stores) {
      const store = request.result.createObjectStore(name, { keyPath: keyPathArray ?? keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? '', index);
    }
  };
  await using(request, async (db) => {
    if (!wanted.stores.length) return;
    const transaction = db.transaction([...db.objectStoreNames], 'readwrite');
    const failure = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error);
    });
    for (const { name, records = [] } of wanted.stores) {
      const store = transaction.objectStore(name);
      await walk(store, (record, key) => {
        if (!(record instanceof Opaque)) store.delete(key);
        return true;
      });
      for (const record of records) store.put(unpack('value', record), unpack('key', record) as IDBValidKey);
    }
    if (await failure) throw await failure;
  });
}

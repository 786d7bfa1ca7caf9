import type { Emit, Params } from './cdp.js';

/** How long a download's record and its page's word of it may be apart. */
const APART_MILLIS = 60_000;

interface Expected {
  guid: string;
  url: string;
  frameId: string;
  at: number;
  announced: boolean;
  id?: number;
}

/** Tells the agent where Chrome has saved what its tabs download. CDP does not say so to an extension. */
export class Downloads {
  #expected: Expected[] = [];

  constructor(private readonly emit: Emit) {}

  began(params: Params): void {
    const { guid, url, frameId } = params;
    this.emit('Browser.downloadWillBegin', params);
    this.#expected = this.#expected.filter((it) => it.announced || it.url !== url);
    this.#expect({ guid, url, frameId, at: Date.now(), announced: true });
  }

  /** A popup that only downloads is closed before the agent has it, so the download counts as its opener's. */
  popupOpened(url: string, openerId: string): void {
    this.#expect({ guid: crypto.randomUUID(), url, frameId: openerId, at: Date.now(), announced: false });
  }

  popupLoaded(): void {
    this.#expected = this.#expected.filter((it) => it.announced);
  }

  async cancel(guid: string): Promise<void> {
    const id = this.#expected.find((it) => it.guid === guid)?.id;
    if (id !== undefined) await chrome.downloads.cancel(id);
  }

  #expect(download: Expected): void {
    this.#expected.push(download);
    void this.look();
  }

  async look(): Promise<void> {
    this.#expected = this.#expected.filter((it) => it.id !== undefined || Date.now() - it.at < APART_MILLIS);
    if (!this.#expected.length) return;
    const since = Math.min(...this.#expected.map((it) => it.at)) - APART_MILLIS;
    const items = await chrome.downloads.search({
      startedAfter: new Date(since).toISOString(),
      orderBy: ['-startTime'],
    });
    for (const download of [...this.#expected]) {
      const item = items.find((it) => (download.id === undefined ? this.#fits(download, it) : it.id === download.id));
      if (item) this.#report(download, item);
    }
  }

  readonly #taken = new Set<number>();

  #fits({ url, at, announced }: Expected, item: chrome.downloads.DownloadItem): boolean {
    // Chrome keeps only the start of a long data: URL.
    const same = (its: string) => its === url || (its.startsWith('data:') && url.startsWith(its));
    const recent = Date.parse(item.startTime) > at - (announced ? APART_MILLIS : 2_000);
    return recent && !this.#taken.has(item.id) && (same(item.url) || same(item.finalUrl));
  }

  #report(download: Expected, item: chrome.downloads.DownloadItem): void {
    const { guid, url, frameId } = download;
    download.id = item.id;
    this.#taken.add(item.id);
    if (!download.announced && !item.filename && item.state === 'in_progress') return;
    if (!download.announced) {
      const suggestedFilename = item.filename.split(/[/\\]/).at(-1);
      this.emit('Browser.downloadWillBegin', { guid, url, frameId, suggestedFilename });
      download.announced = true;
    }
    const state = { in_progress: 'inProgress', complete: 'completed', interrupted: 'canceled' }[item.state];
    const sizes = { receivedBytes: item.bytesReceived, totalBytes: item.totalBytes };
    this.emit('Browser.downloadProgress', { guid, state, filePath: item.filename, ...sizes });
    if (item.state !== 'in_progress') this.#expected = this.#expected.filter((it) => it !== download);
  }
}

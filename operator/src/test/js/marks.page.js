// Runs in a page. Each of its stores holds one numbered mark, and a change deletes the mark before it.
globalThis.marks = (() => {
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const numbers = (keys) => keys.flatMap((key) => /^mark(\d+)$/.exec(key)?.[1] ?? []).map(Number);
  const cookieNames = () => document.cookie.split('; ').map((it) => it.split('=')[0]);
  // biome-ignore lint/suspicious/noDocumentCookie: the sample site is plain HTTP, which has no cookieStore
  const setCookie = (text) => (document.cookie = text);
  const block = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(30_000))));
  const noise = (n, blocks) => `${n} ${Array.from({ length: blocks }, block).join('')}`;
  const numberOf = (text, blocks) =>
    text?.split(' ')[1].length === blocks * 40_000 ? [Number.parseInt(text, 10)] : [];

  async function inDatabase(name, work) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore('marks');
    const db = await answer(request);
    const transaction = db.transaction('marks', 'readwrite');
    const made = work(transaction.objectStore('marks'));
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    db.close();
    return made.result;
  }

  return {
    /** With `large`, the 5 MB change too. */
    async change(n, large) {
      if (large) {
        localStorage.large = noise(n, 50);
        await inDatabase('large', (store) => store.put(noise(n, 75), 'large'));
      }
      await inDatabase('small', (store) => store.clear() && store.put(1, `mark${n}`));
      for (const storage of [localStorage, sessionStorage]) {
        const before = numbers(Object.keys(storage));
        storage[`mark${n}`] = 1;
        for (const old of before) delete storage[`mark${old}`];
      }
      const before = numbers(cookieNames());
      setCookie(`mark${n}=1; path=/`);
      for (const old of before) setCookie(`mark${old}=; path=/; max-age=0`);
      return true;
    },
    read: async () => ({
      cookies: numbers(cookieNames()),
      localStorage: numbers(Object.keys(localStorage)),
      sessionStorage: numbers(Object.keys(sessionStorage)),
      indexedDB: numbers(await inDatabase('small', (store) => store.getAllKeys())),
      largeItem: numberOf(localStorage.large, 50),
      largeRecord: numberOf(await inDatabase('large', (store) => store.get('large')), 75),
    }),
  };
})();

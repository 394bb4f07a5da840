// A published page's files, in the browser's local storage. Each game has a key of its own.

/** The 1 is the version. Pages in other folders of the same host have other files. */
const PREFIX = `hexkin 1 ${new URL(".", location.href).pathname} `;
const NOT_KEPT =
  "This browser's storage is full or switched off, so your games are not being kept. You can play on. " +
  "To keep them, download them from the history before you close this tab.";

export class Storage {
  /** By path, what the program was last told or has last written. */
  #known = /** @type {Map<string, string>} */ (new Map());
  /** The files that this tab has open, each with what frees its lock. */
  #claims = /** @type {Map<string, () => void>} */ (new Map());
  /** Where a file goes since another tab has changed it too. */
  #copies = /** @type {Map<string, string>} */ (new Map());
  /** The files that storage did not take. The program has them in memory. */
  #unsaved = /** @type {Set<string>} */ (new Set());
  /** The locks that this tab has asked for, and the browser may still list. */
  #ownLocks = /** @type {string[]} */ ([]);
  #warn;

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.#warn = warn;
  }

  /** @returns {Map<string, string>} */
  #readAll() {
    try {
      const own = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      return new Map(own.map(([key, value]) => [key.slice(PREFIX.length), String(value)]));
    } catch {
      this.#warn(NOT_KEPT);
      return new Map();
    }
  }

  /** @returns {Promise<string[]>} The files that other tabs have open. Without HTTPS there are no locks. */
  async taken() {
    const { held = [] } = (await navigator.locks?.query().catch(() => null)) ?? {};
    const names = held.map(({ name = "" }) => name).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => name.slice(PREFIX.length)).filter((path) => !this.#ownLocks.includes(path));
  }

  /** @returns {Record<string, StoredFile | null>} What other tabs have written or removed since the last call. */
  news() {
    const [stored, news] = [this.#readAll(), /** @type {Record<string, StoredFile | null>} */ ({})];
    for (const path of new Set([...stored.keys(), ...this.#known.keys()])) {
      const value = stored.get(path);
      if (value === this.#known.get(path) || this.#claims.has(path) || this.#unsaved.has(path)) continue;
      if (value === undefined) this.#known.delete(path);
      else this.#known.set(path, value);
      const [, time = "0", text = value] = /^(\d{1,15}) (.*)$/s.exec(value ?? "") ?? [];
      news[path] = text === undefined ? null : { time: Number(time), text };
    }
    return news;
  }

  /** @param {Change} change */
  apply(change) {
    const { path } = change;
    if (change.do === "write") return this.#write(path, change.file && `${change.file.time} ${change.file.text}`);
    if (change.do === "release") {
      this.#claims.get(path)?.();
      this.#claims.delete(path);
      this.#copies.delete(path);
      return;
    }
    const released = new Promise((resolve) => this.#claims.set(path, () => resolve(null)));
    const forget = () => void this.#ownLocks.splice(this.#ownLocks.indexOf(path), 1);
    this.#ownLocks.push(path);
    void Promise.resolve(navigator.locks?.request(PREFIX + path, { ifAvailable: true }, () => released)).then(
      forget,
      forget,
    );
  }

  /**
   * @param {string} path
   * @param {string | null} value
   */
  #write(path, value) {
    try {
      const stored = localStorage.getItem(PREFIX + path) ?? undefined;
      const isChanged = stored !== undefined && stored !== this.#known.get(path) && this.#claims.has(path);
      if (isChanged && !this.#copies.has(path)) this.#copies.set(path, path.replace(/\.json$/, `-${Date.now()}.json`));
      const key = this.#copies.get(path) ?? path;
      if (value === null) {
        // What this took the place of is the only copy, if storage has refused the newer one.
        if (this.#unsaved.size === 0) localStorage.removeItem(PREFIX + key);
        else this.#unsaved.add(path);
        this.#known.delete(key);
        return;
      }
      localStorage.setItem(PREFIX + key, value);
      this.#known.set(key, value);
      this.#unsaved.delete(path);
    } catch {
      this.#unsaved.add(path);
      this.#warn(NOT_KEPT);
    }
  }
}

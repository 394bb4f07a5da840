// A published page has no server. A worker answers its requests, as a server would.

import { Storage } from "./storage.js";

/** The copy for offline use is made once the first page has been drawn. */
const COPY_DELAY_MS = 1000;

/** @typedef {{ id?: number, failure?: string, status: number, text: string, changes: Change[], versions: Record<string, number> }} Reply */

/**
 * The request that opens a room again, which this tab remembers through a reload.
 * @param {string | number} room
 * @param {string} [request] To store.
 * @returns {string | null}
 */
function wayBack(room, request) {
  try {
    if (request) sessionStorage.setItem(`room ${room}`, request);
    return sessionStorage.getItem(`room ${room}`);
  } catch {
    return null;
  }
}

/**
 * Starts the worker.
 * @param {(text: string) => void} warn Of something that lasts, though the page goes on.
 * @param {(reason: string) => void} fail
 * @returns {Transport}
 */
export function connect(warn, fail) {
  const [worker, storage] = [new Worker("worker.js", { type: "module" }), new Storage(warn)];
  const calls = /** @type {Map<number, (reply: Reply) => void>} */ (new Map());
  /** Each is called when a room may have changed. */
  const polls = /** @type {Set<() => void>} */ (new Set());
  /** By the number in the address, the room that was opened again in its place. */
  const reopened = /** @type {Map<string, string>} */ (new Map());
  let [count, versions] = [0, /** @type {Reply["versions"]} */ ({})];

  worker.onerror = () => fail("its worker could not start");
  worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
    if (data.failure) return fail(data.failure);
    // What is shown has been stored.
    for (const change of data.changes) storage.apply(change);
    versions = data.versions;
    calls.get(data.id ?? 0)?.(data);
    calls.delete(data.id ?? 0);
    for (const poll of polls) poll();
  };

  /**
   * @param {object} message
   * @param {ArrayBuffer} [body]
   * @returns {Promise<Reply>}
   */
  function call(message, body) {
    worker.postMessage({ id: ++count, message, body });
    return new Promise((resolve) => calls.set(count, resolve));
  }

  /**
   * @param {string} path
   * @param {RequestInit} init
   * @returns {Promise<Reply>}
   */
  async function ask(path, { body, headers }) {
    const bytes = body ? await new Response(body).arrayBuffer() : undefined;
    if (["lobby", "file"].includes(path)) {
      const taken = await storage.taken();
      void call({ do: "follow", files: storage.news(), taken });
    }
    return call(
      { do: "request", path, options: JSON.parse(new Headers(headers).get("hexkin-options") ?? "null") },
      bytes,
    );
  }

  function watch() {
    const [, number = ""] = /^#\/room\/(\d+)$/.exec(location.hash) ?? [];
    void call({ do: "watch", room: number && !document.hidden ? Number(reopened.get(number) ?? number) : null });
  }

  /**
   * @param {string} room
   * @param {number} version
   * @param {AbortSignal | null | undefined} signal
   * @returns {Promise<void>}
   */
  function change(room, version, signal) {
    return new Promise((resolve, reject) => {
      const poll = () => {
        if (versions[room] === version && !signal?.aborted) return;
        polls.delete(poll);
        if (signal?.aborted) reject(signal.reason);
        else resolve();
      };
      polls.add(poll);
      signal?.addEventListener("abort", poll);
      poll();
    });
  }

  /**
   * @param {string} number
   * @param {string | undefined} after
   * @param {RequestInit} init
   * @returns {Promise<Reply>}
   */
  async function askRoom(number, after, init) {
    const room = reopened.get(number) ?? number;
    if (after) await change(room, Number(after), init.signal);
    else if (!init.body) watch();
    const [reply, request] = [await ask(`rooms/${room}`, init), wayBack(number)];
    if (reply.status !== 404 || !request || after || init.body) return reply;
    const opened = await ask("lobby", { body: request });
    if (opened.status !== 200) return opened;
    reopened.set(number, String(/** @type {Answer} */ (JSON.parse(opened.text)).room));
    return askRoom(number, after, init);
  }

  addEventListener("hashchange", watch);
  document.addEventListener("visibilitychange", watch);
  // Only HTTPS and this machine have service workers. Elsewhere the page needs its host.
  const keepCopy = () => void navigator.serviceWorker?.register("offline.js").catch(() => undefined);
  void call({ do: "work" }).then(() => setTimeout(keepCopy, COPY_DELAY_MS));

  return async (path, init = {}) => {
    const [, number, after] = /^rooms\/(\d+)(?:\?after=(\d+))?$/.exec(path) ?? [];
    const { status, text } = await (number ? askRoom(number, after, init) : ask(path, init));
    const answer = /** @type {Answer & { file?: string | null }} */ (status === 200 ? JSON.parse(text) : {});
    const file = (answer.view ?? answer).file;
    if (number && file) wayBack(number, JSON.stringify({ do: "reopen", id: file }));
    if (path === "lobby" && answer.room && typeof init.body === "string") wayBack(answer.room, init.body);
    return new Response(text, { status });
  };
}

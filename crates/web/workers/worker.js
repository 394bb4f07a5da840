// Runs the program of a published page. Between the page's messages it lets the searches work.

/** @typedef {{ memory: WebAssembly.Memory, main(): number, hexkin_start(site: number, seed: number): void, hexkin_call(message: number, body: number): void }} Program */
/** @typedef {{ id?: number, message: object, body?: ArrayBuffer }} Call */

const WORK = { message: { do: "work" } };
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** What the program is about to take. */
const linedUp = /** @type {Uint8Array[]} */ ([]);
/** What it has last given. */
let given = /** @type {{ failure?: string, work?: number | null }} */ ({});
let [hasFailed, isWorkDue] = [false, false];

/** @param {unknown} error */
function fail(error) {
  if (!hasFailed) postMessage({ failure: given.failure ?? (error instanceof Error ? error.message : String(error)) });
  hasFailed = true;
}

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function load(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} is missing`);
  return response.arrayBuffer();
}

/**
 * Weights are fetched when a search first needs them, and a search cannot wait for a promise.
 * @param {string} name
 * @returns {Uint8Array | null}
 */
function loadNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", name, false);
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(/** @type {ArrayBuffer} */ (request.response)) : null;
}

/** @returns {Promise<Program>} */
async function start() {
  const [site, code] = await Promise.all([load("hexkin.json"), load("hexkin.wasm")]);
  const { files } = /** @type {{ files: Record<string, string> }} */ (JSON.parse(decoder.decode(site)));
  /** @type {(place: number, length: number) => Uint8Array} */
  const bytes = (place, length) => new Uint8Array(program.memory.buffer, place >>> 0, length);
  /** @type {Record<string, (place: number, length: number) => unknown>} */
  const worker = {
    steady_time: () => performance.now(),
    unix_time: () => Date.now(),
    take: (place, length) => bytes(place, length).set(linedUp.shift() ?? []),
    give: (place, length) => (given = JSON.parse(decoder.decode(bytes(place, length)))),
    fetch(place, length) {
      const name = decoder.decode(bytes(place, length));
      const file = Object.hasOwn(files, name) ? loadNow(name) : null;
      if (file?.length) linedUp.push(file);
      return file?.length ?? 0;
    },
  };
  const { instance } = await WebAssembly.instantiate(code, { worker });
  const program = /** @type {Program} */ (/** @type {unknown} */ (instance.exports));
  program.main();
  linedUp.push(new Uint8Array(site));
  program.hexkin_start(site.byteLength, crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);
  if (given.failure) throw new Error(given.failure);
  return program;
}

const started = start();
started.catch(fail);

// A timer waits 4 ms at least, which would be a tenth of the search's time.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  isWorkDue = false;
  void call(WORK);
};

/** @param {Call} call */
async function call({ id, message, body = new ArrayBuffer(0) }) {
  try {
    const [program, text] = [await started, encoder.encode(JSON.stringify(message))];
    if (hasFailed) return;
    linedUp.push(text, new Uint8Array(body));
    program.hexkin_call(text.length, body.byteLength);
  } catch (error) {
    return fail(error);
  }
  postMessage({ ...given, id });
  if (isWorkDue || typeof given.work !== "number") return;
  isWorkDue = true;
  if (given.work === 0) port2.postMessage(null);
  else setTimeout(() => port2.postMessage(null), given.work);
}

addEventListener("message", (event) => void call(/** @type {Call} */ (event.data)));

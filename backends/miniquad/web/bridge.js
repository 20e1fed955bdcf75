// @ts-check
// The other end of src/web/bridge.rs: calls by name, with arguments and results as JSON, and bytes beside them.

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const NOTHING = new Uint8Array();

/** @type {Uint8Array[]} What the wasm is about to take. */
const outbox = [];
/** @type {Uint8Array} */
let attachment = NOTHING;
/** @type {Map<number, Mailbox>} */
const mailboxes = new Map();
let lastId = 0;

/** What something that takes time has to tell the wasm, which asks when it likes. */
export class Mailbox {
  /** @type {[unknown, Uint8Array][]} */
  #letters = [];
  #released = new AbortController();
  id = ++lastId;
  /** The size of what is waiting. */
  bytes = 0;
  /** Fires when the wasm has lost interest. */
  signal = this.#released.signal;

  constructor() {
    mailboxes.set(this.id, this);
  }

  /** @param {unknown} letter @param {Uint8Array} bytes */
  post(letter, bytes = NOTHING) {
    this.#letters.push([letter, bytes]);
    this.bytes += bytes.length;
  }

  /** @returns {boolean} */
  hasLetter() {
    return this.#letters.length > 0;
  }

  /** @returns {unknown} */
  next() {
    const [letter, bytes] = this.#letters.shift() ?? [null, NOTHING];
    this.bytes -= bytes.length;
    attach(bytes);
    return letter;
  }

  release() {
    mailboxes.delete(this.id);
    this.#released.abort();
  }
}

/** Cancels all that the wasm had started. */
export function releaseAll() {
  mailboxes.forEach((mailbox) => mailbox.release());
}

/** Sends bytes with the result of the call that is under way. @param {Uint8Array} bytes */
export function attach(bytes) {
  attachment = bytes;
}

/** Sets bytes aside for the wasm to take as soon as it is entered. @param {Uint8Array} bytes */
export function offer(bytes) {
  outbox.push(bytes);
}

/** @param {unknown} error @returns {string} */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The imports through which the wasm makes `calls`. Each gets its arguments and then the bytes that came with them,
 * which it must copy to keep.
 * @param {Record<string, Function>} calls
 * @param {() => WebAssembly.Memory} memory
 * @returns {WebAssembly.ModuleImports}
 */
export function imports(calls, memory) {
  /** @type {(start: number, length: number) => Uint8Array} */
  const view = (start, length) => new Uint8Array(memory().buffer, start >>> 0, length >>> 0);
  /** @type {Record<string, Function>} */
  const all = {
    ...calls,
    next: (/** @type {number} */ id) => mailboxes.get(id)?.next(),
    release: (/** @type {number} */ id) => mailboxes.get(id)?.release(),
  };
  return {
    /** @type {(request: number, requestLength: number, bytes: number, length: number) => void} */
    call(request, requestLength, bytes, length) {
      const [name, values] = JSON.parse(decoder.decode(view(request, requestLength)));
      let reply;
      try {
        reply = { Ok: all[name](...(values ?? []), view(bytes, length)) ?? null };
      } catch (error) {
        reply = { Err: describe(error) };
      }
      outbox.push(encoder.encode(JSON.stringify(reply)), attachment);
      attachment = NOTHING;
    },
    /** @type {() => number} */
    offered: () => outbox[0].length,
    /** @type {(start: number, length: number) => void} */
    take: (start, length) => view(start, length).set(outbox.shift() ?? NOTHING),
    /** @type {(id: number) => boolean} */
    has_letter: (id) => mailboxes.get(id)?.hasLetter() ?? false,
    /** @type {() => number} */
    milliseconds: () => performance.now(),
  };
}

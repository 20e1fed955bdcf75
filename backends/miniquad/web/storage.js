// @ts-check
// Assets, which are fetched, and saved files, which are in local storage.

import { Mailbox, attach, describe } from "./bridge.js";
import { notify } from "./messages.js";

/** @type {Map<string, number>} The size of each asset. With it, a missing or an oversized one costs no request. */
let assets = new Map();

/** @param {Record<string, number>} sizes */
export function setAssets(sizes) {
  assets = new Map(Object.entries(sizes));
}

export const calls = {
  /** @type {(path: string, limit: number) => number} */
  readAsset(path, limit) {
    const [mailbox, size] = [new Mailbox(), assets.get(path)];
    if (size === undefined) {
      // The assets module will find one that is spelled in another case.
      if (![...assets.keys()].some((other) => fold(other) === fold(path))) notify(`A file of this game is missing: ${path}`);
      mailbox.post("Missing");
    } else if (size > limit) {
      mailbox.post({ TooLarge: size });
    } else {
      fetchAsset(path, mailbox.signal).then((bytes) => mailbox.post("Read", bytes), (error) => {
        if (!mailbox.signal.aborted) notify(`A file of this game could not be loaded: ${path}. Check the connection, and reload the page.`);
        mailbox.post({ Failed: describe(error) });
      });
    }
    return mailbox.id;
  },
  /** @type {(prefix: string) => string[]} */
  listAssets: (prefix) => [...new Set(after(prefix, assets.keys()).map((rest) => rest.split("/")[0]))],

  /** @type {(key: string, bytes: Uint8Array) => void} */
  save: (key, bytes) => withStorage((storage) => storage.setItem(key, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")))),
  /** @type {(key: string) => boolean} */
  load(key) {
    const text = withStorage((storage) => storage.getItem(key));
    if (text !== null) attach(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    return text !== null;
  },
  /** @type {(key: string) => void} */
  remove: (key) => withStorage((storage) => storage.removeItem(key)),
  /** @type {(prefix: string) => string[]} */
  listSaves: (prefix) => withStorage((storage) => after(prefix, Object.keys(storage))),
  /** @type {() => number} */
  date: () => Date.now(),
};

/** @type {(path: string) => string} */
const fold = (path) => path.normalize("NFD").toLowerCase();

/** @type {(prefix: string, names: Iterable<string>) => string[]} */
const after = (prefix, names) => [...names].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));

/** @type {(path: string, signal: AbortSignal) => Promise<Uint8Array>} */
async function fetchAsset(path, signal) {
  // Checked with the server each time, so that a new wasm never meets an old asset.
  const response = await fetch(`assets/${path.split("/").map(encodeURIComponent).join("/")}`, { signal, cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @template T @param {(storage: Storage) => T} work @returns {T} */
function withStorage(work) {
  try {
    return work(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    notify(isFull
      ? "The game could not be saved: this browser's storage for the site is full. Earlier saves are safe."
      : "Progress will not be kept: this browser blocks the site's storage. Allow site data to save.");
    throw new Error(`the browser's storage is ${isFull ? "full" : "blocked"}`);
  }
}

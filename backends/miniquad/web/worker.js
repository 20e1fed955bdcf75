// @ts-check
// A Web Worker: a further instance of the game's wasm, which runs routines and never `main`.

import { describe, imports, offer } from "./bridge.js";

/** @type {WebAssembly.Module} */
let module;
/** @type {WebAssembly.Exports | undefined} */
let wasm;
/** @type {string | undefined} */
let panic;

const calls = {
  /** @type {(bytes: Uint8Array) => void} */
  finish(bytes) {
    const output = bytes.slice();
    postMessage({ letter: "Done", output }, { transfer: [output.buffer] });
  },
  /** @type {(message: string) => void} */
  panicked(message) {
    panic = message;
  },
};

/** @returns {Promise<WebAssembly.Exports>} */
async function instantiate() {
  /** @type {WebAssembly.Imports} */
  const all = { warpweft: imports(calls, () => /** @type {WebAssembly.Memory} */ (wasm?.memory)) };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (all[from] ??= {})[name] ??= () => {
      throw new Error(`a pure job cannot call ${name}`);
    };
  }
  return (await WebAssembly.instantiate(module, all)).exports;
}

// The module comes first, and then one job at a time.
onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) return void (module = data);
  wasm ??= await instantiate().catch(() => undefined);
  if (!wasm) return postMessage({ letter: "Unavailable" });
  try {
    offer(data.input);
    /** @type {Function} */ (wasm.warpweft_work)(data.routine);
  } catch (error) {
    postMessage({ letter: { Crashed: panic ?? `stopped: ${describe(error)}` } });
    // After a trap its memory cannot be trusted.
    wasm = panic = undefined;
  }
};

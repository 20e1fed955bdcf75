// @ts-check
// Loads the game, and runs its frames. gl.js has a loader and a loop, but they tell the player of no failure.

import { describe, imports, releaseAll } from "./bridge.js";
import * as events from "./events.js";
import * as graphics from "./graphics.js";
import * as input from "./input.js";
import { conclude, uncover } from "./messages.js";
import * as network from "./network.js";
import * as pads from "./pads.js";
import * as screen from "./screen.js";
import * as storage from "./storage.js";
import * as workers from "./workers.js";

/** @type {"loading" | "running" | "over"} */
let state = "loading";
/** @type {string | undefined} The latest error since the wasm was entered. */
let trouble;

const calls = {
  /** @param {"info" | "warn" | "error"} level @param {string} message */
  log(level, message) {
    console[level](message);
    if (level === "error") trouble = message;
  },
  /** @param {string} message */
  panicked: (message) => calls.log("error", message),
  /** @returns {[string, string][]} */
  query: () => [...new URLSearchParams(location.search)],
  quit() {
    end(trouble ? "The game has stopped" : "The game has ended", trouble ?? "Reload the page to play again.");
  },
};

/** @param {string} heading @param {string} detail */
function end(heading, detail) {
  state = "over";
  screen.calls.lockPointer(false);
  releaseAll();
  conclude(heading, detail);
  // Other crates' scripts fall silent at this.
  dispatchEvent(new Event("warpweft-end"));
}

/** A wasm that has trapped cannot be entered again. @param {string} name */
function enter(name) {
  trouble = undefined;
  try {
    /** @type {Function} */ (wasm_exports[name])();
  } catch (error) {
    console.error(error);
    end("The game has stopped", trouble ?? describe(error));
  }
}

function frame() {
  if (state === "running") {
    screen.fit();
    pads.poll();
    enter("frame");
  }
}

function startLoop() {
  state = "running";
  uncover();
  input.listen();
  graphics.watch();
  // A hidden tab gets no frames, and may be closed without another word. So the game gets one now, in which to save.
  events.watchWindow(frame);
  requestAnimationFrame(function repeat() {
    if (!gl.isContextLost()) frame();
    if (state === "running") requestAnimationFrame(repeat);
  });
}

/** @param {string} path @returns {Promise<Response>} */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${path}.`);
  return response;
}

async function load() {
  if (!graphics.open()) {
    return conclude("This game needs WebGL 2", "This browser lacks it, or has it turned off. Try a newer one, or turn on hardware acceleration.");
  }
  // Compiling from the stream would need the server to know wasm's media type.
  const compiling = download("game.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  const [module, sizes] = await Promise.all([compiling, download("assets.json").then((response) => response.json())]);
  storage.setAssets(sizes);
  workers.setModule(module);

  register_plugins(plugins);
  const parts = [events, network, pads, screen, storage, workers].map((part) => part.calls);
  const instance = await WebAssembly.instantiate(module, {
    env: { ...importObject.env, ...graphics.imports(), run_animation_loop: startLoop },
    warpweft: imports(Object.assign({}, calls, ...parts), () => wasm_memory),
  });
  wasm_exports = instance.exports;
  wasm_memory = /** @type {WebAssembly.Memory} */ (wasm_exports.memory);
  plugins.forEach((plugin) => plugin.on_init?.());
  await graphics.whenUsable();
  enter("main");
  if (state === "loading") end("The game could not start", trouble ?? "It ended without opening its window.");
}

load().catch((error) => {
  console.error(error);
  const remedy = error instanceof WebAssembly.LinkError
    ? "The game does not match its scripts. Reload the page without its cache."
    : "Check the connection, and reload the page.";
  conclude("The game could not be loaded", `${describe(error)}\n${remedy}`);
});

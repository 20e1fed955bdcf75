// @ts-check
// The WebGL context, and the functions that gl.js lacks or gets wrong.

import { push } from "./events.js";
import { cover, uncover } from "./messages.js";

/** How long a lost context may take to come back before the player is told, in milliseconds. */
const PATIENCE = 2000;

/** @returns {boolean} Whether there is WebGL 2. gl.js is later given this same context. */
export function open() {
  // The game draws to textures, and the finished picture is copied here.
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, powerPreference: "high-performance" });
  if (!context) return false;
  const extend = () => context.getExtension("EXT_color_buffer_float") ?? context.getExtension("EXT_color_buffer_half_float");
  extend();
  // This asks to have it back.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", extend);
  gl = context;
  return true;
}

/** A phone may take the context away while the game downloads. @returns {Promise<void>} */
export async function whenUsable() {
  while (gl.isContextLost()) await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve, { once: true }));
}

/** Tells a running game, and its player, of a lost context. */
export function watch() {
  /** @type {number | undefined} */
  let timer;
  canvas.addEventListener("webglcontextlost", () => {
    // Input is dropped until it is back, so keys must count as released.
    push({ Focus: false });
    timer = setTimeout(cover, PATIENCE, "The graphics were interrupted", "The game waits for them. If they do not come back, reload the page.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    clearTimeout(timer);
    uncover();
    push("ContextLost");
    push({ Focus: document.hasFocus() });
  });
}

/** @returns {typeof importObject.env} */
export function imports() {
  /** @type {typeof importObject.env} */
  const mended = {
    // Asking waits for the GPU's process, and a browser prints GL's errors by itself.
    glGetError: () => gl.NO_ERROR,
    glDepthMask: (flag) => gl.depthMask(flag !== 0),
    glClearBufferfv: (buffer, index, values) => gl.clearBufferfv(buffer, index, floats(values, buffer === gl.COLOR ? 4 : 1)),
    glUniformMatrix4fv: (location, count, _, values) => gl.uniformMatrix4fv(GL.uniforms[location], false, floats(values, 16 * count)),
    glTexSubImage2D: (target, level, x, y, width, height, format, type, start) =>
      gl.texSubImage2D(target, level, x, y, width, height, format, type, texels(start, width * height, format, type)),
  };
  // A context can be lost within a frame. gl.js would then throw, or open an alert.
  for (const [name, original] of Object.entries(importObject.env)) {
    if (/^gl(Gen|Create|Get|Shader|Compile|Attach|Link)/.test(name)) {
      mended[name] ??= (...numbers) => (gl.isContextLost() ? 0 : original(...numbers));
    }
  }
  return mended;
}

/** @type {(start: number, count: number) => Float32Array} */
const floats = (start, count) => new Float32Array(wasm_memory.buffer, start >>> 0, count);

/**
 * An upload, in the kind of array that WebGL demands for its type.
 * @type {(start: number, count: number, format: number, type: number) => ArrayBufferView}
 */
function texels(start, count, format, type) {
  const Kind = type === gl.FLOAT ? Float32Array : type === gl.HALF_FLOAT ? Uint16Array : Uint8Array;
  const [from, length] = [start >>> 0, count * (format === gl.RGBA ? 4 : 1)];
  return from % Kind.BYTES_PER_ELEMENT === 0
    ? new Kind(wasm_memory.buffer, from, length)
    : new Kind(wasm_memory.buffer.slice(from, from + length * Kind.BYTES_PER_ELEMENT));
}

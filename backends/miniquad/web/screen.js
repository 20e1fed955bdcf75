// @ts-check
// The page as a window: its size, title, fullscreen, locks and clipboard.

import { push } from "./events.js";
import { setKeyNames, setMotion } from "./input.js";

/** @typedef {{size: number[], pixel_ratio: number}} Measure */

/** A browser grants these only just after a gesture, so they are asked for again at the next one. */
const wishes = { fullscreen: false, pointer: false, orientation: /** @type {string | null} */ (null) };
/** @type {string | null} What was last pasted or copied. Reading the real clipboard would ask the player. */
let clipboardText = null;
let pixelRatio = 1;

export const calls = {
  /** @type {(title: string, keyNames: string[], iconWidth: number | null, icon: Uint8Array) => Measure} */
  open(title, keyNames, iconWidth, icon) {
    document.title = title;
    setKeyNames(keyNames);
    if (iconWidth) setIcon(new ImageData(new Uint8ClampedArray(icon), iconWidth));
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, askForWishes);
    document.addEventListener("fullscreenchange", askForOrientation);
    // A lock may be granted after the game has let go of it.
    document.addEventListener("pointerlockchange", () => document.pointerLockElement && !wishes.pointer && document.exitPointerLock());
    document.addEventListener("paste", (event) => (clipboardText = event.clipboardData?.getData("text/plain") || null));
    return resize(measure());
  },
  /** @type {(isWanted: boolean) => boolean} */
  setFullscreen(isWanted) {
    if (!document.fullscreenEnabled) return false;
    wishes.fullscreen = isWanted;
    if (!isWanted && document.fullscreenElement) document.exitFullscreen().catch(ignore);
    askForWishes();
    return true;
  },
  /** @type {(isWanted: boolean) => boolean} */
  lockPointer(isWanted) {
    if (!document.exitPointerLock || !("pointerLockElement" in document)) return false;
    wishes.pointer = isWanted;
    setMotion(isWanted);
    if (!isWanted) document.exitPointerLock();
    askForWishes();
    return true;
  },
  /** @type {(orientation: string | null) => boolean} */
  lockOrientation(orientation) {
    if (!screen.orientation?.lock || !matchMedia("(pointer: coarse)").matches) return false;
    wishes.orientation = orientation;
    if (orientation) askForOrientation();
    else screen.orientation.unlock();
    return true;
  },
  /** @type {(milliseconds: number) => boolean} */
  vibrate(milliseconds) {
    if (!navigator.vibrate) return false;
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate(milliseconds);
    return true;
  },
  /** @type {() => string | null} */
  clipboard: () => clipboardText,
  /** @type {(text: string) => void} */
  setClipboard(text) {
    clipboardText = text;
    navigator.clipboard?.writeText(text).catch(ignore);
  },
  /** @type {(query: string) => boolean} */
  matches: (query) => matchMedia(query).matches,
};

/** Gives the canvas a pixel for each of the screen's that it covers. */
export function fit() {
  const now = measure();
  if (now.size[0] !== canvas.width || now.size[1] !== canvas.height || now.pixel_ratio !== pixelRatio) {
    push({ Resized: resize(now) });
  }
}

/** @returns {Measure} */
function measure() {
  const { width, height } = canvas.getBoundingClientRect();
  return { size: [width, height].map((side) => Math.round(side * devicePixelRatio)), pixel_ratio: devicePixelRatio };
}

/** @param {Measure} to @returns {Measure} */
function resize(to) {
  [canvas.width, canvas.height] = to.size;
  pixelRatio = to.pixel_ratio;
  return to;
}

/** @param {ImageData} image */
function setIcon(image) {
  const picture = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  picture.getContext("2d")?.putImageData(image, 0, 0);
  document.querySelector("link[rel=icon]")?.setAttribute("href", picture.toDataURL());
}

function askForWishes() {
  if (navigator.userActivation?.isActive === false) return;
  // The pointer is first, since going fullscreen uses the gesture up.
  if (wishes.pointer && !document.pointerLockElement) canvas.requestPointerLock()?.catch(ignore);
  // Once granted it is forgotten, so that a player who leaves is not pulled back.
  if (wishes.fullscreen) document.documentElement.requestFullscreen().then(() => (wishes.fullscreen = false), ignore);
}

/** Most browsers lock only a page that fills the screen. */
function askForOrientation() {
  if (wishes.orientation) screen.orientation.lock(wishes.orientation).catch(ignore);
}

function ignore() {}

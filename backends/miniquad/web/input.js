// @ts-check
// Keys, text, the mouse and touches. gl.js misnames some keys, and loses a button that is released outside the page.

import { pushInput } from "./events.js";

const BUTTONS = ["Left", "Middle", "Right", "Back", "Forward"];
/** A wheel's notch in pixels, in lines and in pages. */
const NOTCH = [120, 3, 1];
/** The browser keeps these: reload, fullscreen and its tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
const PHASES = { pointerdown: "Started", pointermove: "Moved", pointerup: "Ended", pointercancel: "Cancelled" };

/** @type {Set<string>} */
let keyNames = new Set();
/** @type {Set<string>} */
const pressedWithCommand = new Set();
let wantsMotion = false;

/** The mouse sends motion even where the lock itself is refused, as in a sandboxed frame. @param {boolean} isWanted */
export function setMotion(isWanted) {
  wantsMotion = isWanted;
}

/** @param {string[]} names Those of every `Key`. */
export function setKeyNames(names) {
  keyNames = new Set(names);
}

export function listen() {
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  listenToMouse();
  listenToTouches();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const pressed = event.type === "keydown";
  const key = event.code.replace(/^(Key|Arrow|Context)/, "").replace("Meta", "Super");
  if (keyNames.has(key)) pushInput({ Key: { key, pressed, repeat: pressed && event.repeat } });

  // macOS sends no release for a key while Command is down.
  if (key.startsWith("Super") && !pressed) {
    pressedWithCommand.forEach((key) => pushInput({ Key: { key, pressed: false, repeat: false } }));
    pressedWithCommand.clear();
  } else if (!pressed) {
    pressedWithCommand.delete(key);
  } else if (event.metaKey && keyNames.has(key) && !key.startsWith("Super")) {
    pressedWithCommand.add(key);
  }

  // Control with Alt is how Windows reports AltGr, which types.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (pressed && !isShortcut && /^[^\p{Cc}\p{Cs}]$/u.test(event.key)) pushInput({ Text: event.key });
  if (!isShortcut && !BROWSER_KEYS.includes(key)) event.preventDefault();
}

function listenToMouse() {
  /** @type {Set<number>} */
  const held = new Set();
  /** @type {(event: MouseEvent, pressed: boolean) => void} */
  const report = (event, pressed) => {
    const button = BUTTONS[event.button];
    if (button) pushInput({ MouseButton: { button, pressed, position: position(event) } });
  };
  canvas.addEventListener("mousedown", (event) => {
    held.add(event.button);
    report(event, true);
  });
  addEventListener("mouseup", (event) => {
    if (held.delete(event.button)) {
      report(event, false);
      // Or the side buttons would leave the page.
      event.preventDefault();
    }
  });
  addEventListener("mousemove", (event) => {
    if (!wantsMotion) pushInput({ MouseMoved: { position: position(event) } });
    else if (event.movementX || event.movementY) pushInput({ MouseMotion: { delta: [event.movementX, event.movementY] } });
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    pushInput({ Wheel: { delta: [event.deltaX / notch, -event.deltaY / notch] } });
  }, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

function listenToTouches() {
  /** @type {Map<number, number[]>} Where each finger last was. */
  const fingers = new Map();
  // Or iOS would show its magnifier.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  for (const [type, phase] of Object.entries(PHASES)) {
    canvas.addEventListener(/** @type {keyof typeof PHASES} */ (type), (event) => {
      const id = event.pointerId >>> 0;
      if (event.pointerType === "mouse" || !(phase === "Started" || fingers.has(id))) return;
      // Or the browser would repeat it as a mouse's.
      event.preventDefault();
      if (phase === "Started") canvas.focus();
      if (phase !== "Cancelled") fingers.set(id, position(event));
      pushInput({ Touch: { id, phase, position: fingers.get(id) } });
      if (phase === "Ended" || phase === "Cancelled") fingers.delete(id);
    });
  }
}

/** @param {MouseEvent} event @returns {number[]} In the canvas's pixels. */
function position(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
}

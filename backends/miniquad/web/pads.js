// @ts-check
// Gamepads, which a browser reports as states and not as events.

import { push } from "./events.js";

/** In the order of the standard mapping. */
const BUTTONS = ["South", "East", "West", "North", "LeftBumper", "RightBumper", "LeftTrigger", "RightTrigger", "Select",
  "Start", "LeftStick", "RightStick", "Up", "Down", "Left", "Right", "Guide"];
const AXES = ["LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger"];

/** @type {Map<number, {buttons: boolean[], axes: number[]}>} What has been reported of each pad. */
const known = new Map();

export const calls = {
  /** @type {(pad: number, strong: number, weak: number, milliseconds: number) => boolean} */
  rumble(pad, strongMagnitude, weakMagnitude, milliseconds) {
    const motors = connected().find(({ index }) => index === pad)?.vibrationActuator;
    // A longer effect is refused.
    motors?.playEffect("dual-rumble", { strongMagnitude, weakMagnitude, duration: Math.min(milliseconds, 5000) }).catch(() => {});
    return Boolean(motors);
  },
};

export function poll() {
  const pads = connected();
  for (const pad of known.keys()) {
    if (!pads.some(({ index }) => index === pad)) {
      known.delete(pad);
      push({ PadDisconnected: pad });
    }
  }
  pads.forEach(report);
}

/** @param {Gamepad} gamepad */
function report({ index: pad, buttons, axes }) {
  const before = known.get(pad);
  const now = {
    buttons: BUTTONS.map((_, index) => buttons[index]?.pressed ?? false),
    axes: [axes[0], axes[1], axes[2], axes[3], buttons[6]?.value, buttons[7]?.value].map((value) => value || 0),
  };
  known.set(pad, now);
  if (!before) push({ PadConnected: pad });
  now.buttons.forEach((pressed, index) => {
    if (pressed !== (before?.buttons[index] ?? false)) push({ PadButton: { pad, button: BUTTONS[index], pressed } });
  });
  now.axes.forEach((value, index) => {
    if (value !== (before?.axes[index] ?? 0)) push({ PadAxis: { pad, axis: AXES[index], value } });
  });
}

/** @returns {Gamepad[]} */
function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null).filter((pad) => pad.connected);
  } catch {
    // A frame can be denied them.
    return [];
  }
}

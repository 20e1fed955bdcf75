// @ts-check
// The events that wait for the next frame, each as serde spells a `PlatformEvent`.

/** @type {unknown[]} */
const waiting = [];
let isOver = false;
addEventListener("warpweft-end", () => (isOver = true));

export const calls = {
  /** @returns {unknown[]} */
  events: () => waiting.splice(0),
};

/** @param {unknown} event */
export function push(event) {
  waiting.push(event);
}

/** The same, except while there are no frames to take it. @param {unknown} event */
export function pushInput(event) {
  if (!gl.isContextLost() && !isOver) push(event);
}

/** Reports focus, hiding and resuming. @param {() => void} onHidden */
export function watchWindow(onHidden) {
  /** @type {number | undefined} By the wall clock, which goes on while a phone sleeps. */
  let hiddenAt;
  /** @param {boolean} isHidden */
  const setHidden = (isHidden) => {
    if (isHidden && hiddenAt === undefined) {
      hiddenAt = Date.now();
      push("Hidden");
      onHidden();
    } else if (!isHidden && hiddenAt !== undefined) {
      const away = Math.max(0, Date.now() - hiddenAt);
      hiddenAt = undefined;
      push({ Resumed: { away: { secs: Math.floor(away / 1000), nanos: (away % 1000) * 1e6 } } });
    }
  };
  document.addEventListener("visibilitychange", () => setHidden(document.hidden));
  addEventListener("pagehide", () => setHidden(true));
  addEventListener("pageshow", () => setHidden(document.hidden));
  addEventListener("focus", () => push({ Focus: true }));
  addEventListener("blur", () => push({ Focus: false }));
}

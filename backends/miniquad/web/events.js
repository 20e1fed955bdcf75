// @ts-check
// The events that wait for the next frame, each as serde spells a `PlatformEvent`.

/** Input goes on while a lost context holds the frames back. */
const MOST_WAITING = 1 << 16;

/** @type {unknown[]} */
const waiting = [];

export const calls = {
  /** @returns {unknown[]} */
  events: () => waiting.splice(0),
};

/** @param {unknown} event */
export function push(event) {
  if (waiting.length < MOST_WAITING) waiting.push(event);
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

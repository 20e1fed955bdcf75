// @ts-check
// What the page tells the player.

const MOST_NOTICES = 3;
/** In milliseconds. */
const NOTICE_TIME = 30_000;

const curtain = /** @type {HTMLElement} */ (document.querySelector("#curtain"));
const notices = /** @type {HTMLElement} */ (document.querySelector("#notices"));
/** @type {Set<string>} */
const told = new Set();
let isConcluded = false;

/** Covers the game with a message. @param {string} heading @param {string} detail */
export function cover(heading, detail) {
  if (isConcluded) return;
  [curtain.children[0].textContent, curtain.children[1].textContent] = [heading, detail];
  curtain.hidden = false;
}

/** The same, for good. @param {string} heading @param {string} detail */
export function conclude(heading, detail) {
  cover(heading, detail);
  isConcluded = true;
}

export function uncover() {
  curtain.hidden = !isConcluded;
}

/** Shows a message over the running game, once. A click takes it away sooner. @param {string} text */
export function notify(text) {
  if (!told.has(text)) {
    told.add(text);
    if (notices.children.length === MOST_NOTICES) notices.children[0].remove();
    const notice = Object.assign(document.createElement("button"), { textContent: text });
    notice.onclick = () => notice.remove();
    setTimeout(() => notice.remove(), NOTICE_TIME);
    notices.append(notice);
  }
}

// @ts-check
// Hands pure jobs to Web Workers. The queue is here, so that a worker need not wait for a frame to get its next job.

import { Mailbox } from "./bridge.js";

/** @typedef {{routine: number, input: Uint8Array<ArrayBuffer>, mailbox: Mailbox}} Job */

/** Each has a memory of its own, which never shrinks. */
const MOST_WORKERS = Math.min(Math.max((navigator.hardwareConcurrency || 2) - 1, 1), 4);

/** @type {Job[]} */
const queue = [];
/** @type {Worker[]} */
const idle = [];
let [count, isBroken] = [0, false];
/** @type {WebAssembly.Module} */
let module;

/** @param {WebAssembly.Module} compiled */
export function setModule(compiled) {
  module = compiled;
}

export const calls = {
  /** @type {(routine: number, input: Uint8Array) => number} */
  work(routine, input) {
    const mailbox = new Mailbox();
    queue.push({ routine, input: input.slice(), mailbox });
    dispatch();
    return mailbox.id;
  },
};

function dispatch() {
  for (let job; (isBroken || idle.length > 0 || count < MOST_WORKERS) && (job = queue.shift()); ) {
    if (job.mailbox.signal.aborted) continue;
    const worker = isBroken ? undefined : (idle.pop() ?? hire());
    if (worker) assign(worker, job);
    else job.mailbox.post("Unavailable");
  }
}

/** @returns {Worker | undefined} */
function hire() {
  try {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(module);
    count += 1;
    return worker;
  } catch {
    giveUp();
  }
}

/** @param {Worker} worker @param {Job} job */
function assign(worker, { routine, input, mailbox }) {
  worker.onmessage = ({ data: { letter, output } }) => {
    if (letter === "Unavailable") giveUp();
    else idle.push(worker);
    mailbox.post(letter, output);
    dispatch();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    giveUp();
    mailbox.post("Unavailable");
    dispatch();
  };
  worker.postMessage({ routine, input }, [input.buffer]);
}

function giveUp() {
  if (!isBroken) console.warn("warpweft: no Web Worker could be started, so jobs share the main thread");
  isBroken = true;
}

// @ts-check
// WebSockets and HTTP requests.

import { Mailbox, describe } from "./bridge.js";

/** A browser cannot be told to stop reading, so a socket that has this many bytes unread is cut. */
const MOST_UNREAD = 64 << 20;
/** The code of a connection that ended with no closing message. */
const BROKEN = 1006;

/** @type {Map<number, WebSocket>} */
const sockets = new Map();

export const calls = {
  /** @type {(url: string, limit: number) => number} */
  connect(url, limit) {
    const [socket, mailbox] = [new WebSocket(url), new Mailbox()];
    /** @param {unknown} [letter] */
    const cut = (letter) => {
      socket.onmessage = socket.onclose = null;
      socket.close();
      if (letter) mailbox.post(letter);
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => mailbox.post("Opened");
    socket.onmessage = ({ data }) => {
      if (mailbox.bytes > MOST_UNREAD) cut("Broken");
      else if ((data.byteLength ?? data.length) > limit) cut("TooLarge");
      else if (typeof data === "string") mailbox.post("Text");
      else mailbox.post("Message", new Uint8Array(data));
    };
    socket.onclose = ({ code, reason }) => mailbox.post(code === BROKEN ? "Broken" : { Closed: [code, reason] });
    sockets.set(mailbox.id, socket);
    mailbox.signal.onabort = () => {
      sockets.delete(mailbox.id);
      cut();
    };
    return mailbox.id;
  },
  /** @type {(id: number, message: Uint8Array<ArrayBuffer>) => boolean} */
  send(id, message) {
    const socket = sockets.get(id);
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(message);
    return true;
  },
  /** @type {(id: number) => number} */
  backlog: (id) => sockets.get(id)?.bufferedAmount ?? 0,
  /** A page may send no code but 1000 and an application's. @type {(id: number, code: number, reason: string) => void} */
  close: (id, code, reason) => sockets.get(id)?.close(code >= 3000 && code < 5000 ? code : 1000, reason),

  /** @type {(method: string, url: string, headers: [string, string][], milliseconds: number, limit: number, body: Uint8Array) => number} */
  request(method, url, headers, milliseconds, limit, body) {
    const request = new Request(url, { method, headers, body: body.length > 0 ? body.slice() : null, cache: "no-store" });
    const [mailbox, stop] = [new Mailbox(), new AbortController()];
    const deadline = setTimeout(() => stop.abort(), milliseconds);
    mailbox.signal.onabort = () => stop.abort();
    fetch(request, { signal: stop.signal })
      .then((response) => readInto(mailbox, response, limit))
      .catch((error) => mailbox.post(stop.signal.aborted ? "TimedOut" : { Unreachable: describe(error) }))
      .finally(() => clearTimeout(deadline));
    return mailbox.id;
  },
};

/** @type {(mailbox: Mailbox, response: Response, limit: number) => Promise<void>} */
async function readInto(mailbox, response, limit) {
  const [reader, chunks] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let size = 0, chunk; (chunk = (await reader?.read())?.value); chunks.push(chunk)) {
    if ((size += chunk.length) > limit) {
      mailbox.post("TooLarge");
      return reader?.cancel();
    }
  }
  mailbox.post({ Answered: response.status }, new Uint8Array(await new Blob(chunks).arrayBuffer()));
}

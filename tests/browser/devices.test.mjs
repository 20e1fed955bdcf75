// Storage, the network and workers in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WebSocketServer } from "ws";
import { listen, open } from "./rig.mjs";
import { probe } from "./probe.mjs";

const ask = (...pairs) => `${probe}?${new URLSearchParams(pairs)}`;
const notices = (tab) => tab.page.locator("#notices button");

test("assets are listed and fetched, and one past the limit is not asked for", async (t) => {
  const asked = [];
  const url = ask(["assets", ""], ["assets", "maps"], ["asset", "maps/żółw #1?.txt"], ["asset", "large"], ["asset", "note.txt"], ["asset", "../a"]);
  const tab = await open(t, url, { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  await tab.line('assets: Ok(["Note.txt", "large", "maps"])');
  await tab.line('assets: Ok(["żółw #1?.txt"])');
  await tab.line('asset: Ok(Ok("turtle"))');
  await tab.line('asset: Err(TooLarge { path: "large", found: 101, limit: 100 })');
  await tab.line(/NotFound { path: "note.txt"/);
  await tab.line(/InvalidName/);
  assert.equal(asked.filter((url) => url.includes("/assets/")).length, 1);
  assert.equal(await notices(tab).count(), 0);
});

test("the player is told of an asset that was not packed, or that the server lacks", async (t) => {
  const prepare = (page) => page.route("**/Note.txt", (route) => route.fulfill({ status: 404 }));
  const tab = await open(t, ask(["asset", "<b>hero.png"], ["asset", "Note.txt"]), { prepare });
  await tab.shows("A file of this game is missing: <b>hero.png");
  await tab.shows("A file of this game could not be loaded: Note.txt");
  await tab.line(/Failed { name: "Note.txt", cause: "the server answered 404"/);
  await tab.expect(/404/);
  await tab.screenshot("missing-asset");
  await notices(tab).first().click();
  assert.equal(await notices(tab).count(), 1);
});

test("saved files outlast the page, apart from other games', in layout 1", async (t) => {
  const tab = await open(t, ask(["save", "a/б"], ["save", "gone"], ["remove", "gone"], ["load", "gone"]));
  await tab.line("load: Ok(None)");
  const stored = await tab.page.evaluate(() => (localStorage.setItem("warpweft:1:7:probe:2:x", ""), localStorage["warpweft:1:5:probe:a/б"]));
  assert.equal(stored, Buffer.from([...Array(256).keys()]).toString("base64"));
  await tab.page.goto(ask(["saves", ""], ["load", "a/б"]));
  await tab.line('saves: Ok(["a/б"])');
  await tab.line("load: Ok(Some(true))");
});

test("full storage refuses a save, tells the player, and keeps what it had", async (t) => {
  const tab = await open(t, ask(["save", "old"]));
  await tab.line("save: Ok(())");
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; ) {
      try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }
  });
  await tab.page.goto(ask(["save", "new"], ["load", "old"]));
  await tab.line(`save: Err(Failed { name: "new", cause: "the browser's storage is full" })`);
  await tab.line("load: Ok(Some(true))");
  await tab.shows("storage for the site is full");
});

test("blocked storage tells the player once, whatever other notices there are", async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } });
  });
  const missing = ["a", "b", "c"].map((path) => ["asset", path]);
  const tab = await open(t, ask(...missing, ["saves", ""], ["save", "a"]), { prepare });
  await tab.line(/^save: .*storage is blocked/);
  await tab.shows("this browser blocks the site's storage");
  assert.deepEqual([await notices(tab).count(), await notices(tab).getByText("blocks").count()], [3, 1]);
});

test("a request is answered with any status, and one that is too slow or too large fails", async (t) => {
  const { host } = await listen(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
    if (request.method === "OPTIONS") response.end();
    else if (request.url === "/large") response.write("x".repeat(101));
    else if (request.url === "/echo" && request.headers["x-probe"]) request.pipe(response.writeHead(201));
    else if (request.url === "/cut") request.socket.destroy();
  });
  const tab = await open(t, ask(["fetch", "/own"], ...["echo", "large", "slow", "cut"].map((path) => ["fetch", `http://${host}/${path}`])));
  await tab.line("fetch: Ok(HttpResponse { status: 201, body: [1, 2] })");
  await tab.line("fetch: Err(TooLarge { limit: 100 })");
  await tab.line("fetch: Err(TimedOut)");
  await tab.line(/^fetch: Err\(Unreachable/);
  await tab.line(/^fetch: Err\(InvalidAddress { address: "\/own"/);
  await tab.expect(/net::ERR/);
});

test("a socket sends, receives and closes, and each way to fail is told apart", async (t) => {
  const server = await listen();
  new WebSocketServer({ server, verifyClient: ({ req }) => req.url !== "/refused" }).on("connection", (socket, { url }) => {
    socket.on("message", (message) => {
      if (url === "/cut") return socket.terminate();
      if (url === "/echo") socket.send("text");
      socket.send(url === "/large" ? Buffer.alloc(101) : message);
    });
  });
  const urls = ["echo", "large", "cut", "refused"].map((path) => `ws://${server.host}/${path}`);
  const tab = await open(t, ask(...[...urls, "arena"].map((url) => ["socket", url])));
  for (const line of ["Text", "Message([1, 2, 3])", 'Closed(Close { code: 4001, reason: "done" })', "Failed(TooLarge { limit: 100 })"]) {
    await tab.line(`socket: ${line}`);
  }
  for (const failure of [/Failed\(Lost/, /Failed\(Unreachable/, /InvalidAddress/]) await tab.line(failure);
  await tab.expect(/WebSocket connection to .*refused/);
});

test("work is done in a worker, which outlives a panic", async (t) => {
  const tab = await open(t, ask(["work", "abc"], ["work", ""], ["work", "stop"]));
  await tab.line('work: Ok(Ok("cba"))');
  await tab.line(/^work: Err\(Crashed\("panicked at .*nothing to reverse/);
  await tab.line('work: Ok(Ok("pots"))');
  assert(tab.page.workers().length > 0);
});

test("work comes back undone when no worker can start", async (t) => {
  const prepare = (page) => page.context().route("**/worker.js", (route) => route.fulfill({ status: 404 }));
  const tab = await open(t, ask(["work", "a"], ["work", "b"]), { prepare });
  await tab.line("work: Err(Unavailable)");
  await tab.line("work: Err(Unavailable)");
  await tab.expect(/no Web Worker could be started|404/);
});

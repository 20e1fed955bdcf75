// Packs a game with the `warpweft` command, serves it on loopback, and opens it in headless Chromium.
//
//   cargo build --features cli && npm ci --prefix tests/browser && npm test --prefix tests/browser
//
// PACK_PROFILE picks cargo's profile (dev), WARPWEFT the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = join(import.meta.dirname, "../..");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const OUT = join(ROOT, "target/browser");
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** How long anything may take on a busy machine with software graphics. */
const PATIENCE = 120_000;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
mkdirSync(OUT, { recursive: true });
const [site, servers] = [mkdtempSync(join(OUT, "site-")), []];
after(async () => {
  await browser.close();
  servers.forEach((server) => server.close().closeAllConnections());
  rmSync(site, { recursive: true });
});

/** Packs with these options of `warpweft pack web`, and serves the result below a folder, as a host would. */
export async function serve(name, options = ["-p", name, "--features", "sound"]) {
  const [folder, zip] = [join(site, name), join(site, `${name}.zip`)];
  const command = process.env.WARPWEFT ?? join(ROOT, "target/debug/warpweft");
  const profile = options.includes("--profile") ? [] : ["--profile", process.env.PACK_PROFILE ?? "dev"];
  execFileSync(command, ["pack", "web", ...options, ...profile, "--out", zip], { cwd: ROOT, stdio: "pipe" });
  execFileSync("unzip", ["-q", zip, "-d", folder]);

  const server = await listen((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
    try {
      const file = readFileSync(join(site, path));
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(file);
    } catch {
      response.writeHead(404).end();
    }
  });
  return `http://${server.host}/${name}/`;
}

/** A server on loopback, with its address in `host`. It lasts until the file's tests are over. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  servers.push(server);
  return Object.assign(server, { host: `127.0.0.1:${server.address().port}` });
}

/**
 * Opens an address for the length of a test. `prepare` gets the page beforehand, and the other options are Playwright's.
 * The test fails if it leaves an error or a warning of the console in `problems`.
 */
export async function open(test, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  const tab = new Tab(await context.newPage());
  test.after(async () => {
    await context.close();
    assert.deepEqual(tab.problems.filter((text) => !tab.expected.some((pattern) => pattern.test(text))), []);
  });
  await prepare?.(tab.page);
  await tab.page.goto(url);
  return tab;
}

class Tab {
  lines = [];
  problems = [];
  /** @type {RegExp[]} */
  expected = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("dialog", (dialog) => (this.problems.push(dialog.message()), dialog.dismiss()));
    page.on("console", (message) => {
      // Software graphics remark on their own speed at each screenshot.
      if (message.text().includes("GPU stall due to ReadPixels")) return;
      (["error", "warning"].includes(message.type()) ? this.problems : this.lines).push(message.text());
    });
  }

  /** Waits until `find` gives something. A game that has stopped fails at once. */
  async until(find, what = find) {
    for (const start = Date.now(); ; await sleep(20)) {
      const found = await find();
      if (found) return found;
      const isOver = Date.now() - start > PATIENCE || this.problems.some((text) => /panicked|RuntimeError/.test(text));
      assert(!isOver, [`no ${what}`, ...this.lines.slice(-8), ...this.problems].join("\n"));
    }
  }

  /** Waits for a line of the console that is this text or matches this pattern, and forgets it. */
  line(wanted) {
    return this.until(() => {
      const index = this.lines.findIndex((line) => (wanted.test ? wanted.test(line) : line === wanted));
      return index >= 0 && this.lines.splice(index, 1)[0];
    }, wanted);
  }

  /** For a game opened with `?watch`: the next of its counts that pass `check`. They include `frame`, `errors` and `jobs`. */
  counts(check = () => true) {
    this.lines.length = 0;
    return this.until(() => this.lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)).find(check), check);
  }

  /** Lets the page draw so many frames. */
  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Waits until the game has started. */
  running() {
    return this.until(() => this.page.locator("#curtain").isHidden(), "start");
  }

  /** Waits for the page to show the player a message. */
  shows(pattern) {
    return this.page.getByText(pattern).first().waitFor({ state: "visible" });
  }

  /** Waits for a problem that the test has caused, and takes every one like it off the list. One fault may give more, later. */
  async expect(pattern) {
    await this.until(() => this.problems.some((text) => pattern.test(text)), pattern);
    this.problems = this.problems.filter((text) => !pattern.test(text));
    this.expected.push(pattern);
  }

  /** A real touch: `type` is touchStart, touchMove, touchEnd or touchCancel, and the points are the fingers that are down. */
  async touch(type, ...points) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }

  /** Headless Chromium hides no tab, so this tells the page what a browser would. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /** Takes the WebGL context away, and returns the way to give it back. */
  async loseContext() {
    await this.page.evaluate(() => new Promise((resolve) => {
      canvas.addEventListener("webglcontextlost", () => setTimeout(resolve), { once: true });
      (window.loser = gl.getExtension("WEBGL_lose_context")).loseContext();
    }));
    return () => this.page.evaluate(() => loser.restoreContext());
  }

  /** Saves a picture in target/browser, and returns its `width`, `height`, RGBA `data` and number of `colours`. */
  async screenshot(name) {
    const picture = PNG.sync.read(await this.page.screenshot({ path: join(OUT, `${name}.png`) }));
    const colours = new Set();
    for (let at = 0; at < picture.data.length; at += 4) colours.add(picture.data.readUInt32LE(at));
    return Object.assign(picture, { colours: colours.size });
  }
}

/** The mean difference between two screenshots, from 0 to 255. */
export function difference(one, other) {
  return one.data.reduce((sum, value, at) => sum + Math.abs(value - other.data[at]), 0) / (one.data.length * 0.75);
}

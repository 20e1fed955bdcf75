import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { PHONE, ROOT, open, serve } from "./rig.mjs";

const url = await serve("arena");

/** The address of a native server that lasts as long as a test. `cargo build -p arena` makes it, and ARENA names another. */
async function host(t) {
  const command = process.env.ARENA ?? join(ROOT, "target/debug/arena");
  const server = spawn(command, ["--server", "127.0.0.1:0"]);
  t.after(() => server.kill("SIGKILL"));
  await once(server, "spawn");
  const [greeting] = await once(createInterface(server.stderr), "line");
  return greeting.match(/ws:\S+/)[0];
}

test("a browser joins a native server, which moves its player by its keys", async (t) => {
  const tab = await open(t, `${url}?connect=${await host(t)}&name=Ada&watch`);
  const start = await tab.counts(({ fighters, server_y }) => fighters === 1 && server_y > 0);
  await tab.page.keyboard.down("KeyW");
  const moved = await tab.counts(({ server_y }) => server_y < start.server_y - 30);
  assert.deepEqual([moved.server_x, moved.drops, moved.errors], [start.server_x, 0, 0]);
  await tab.screenshot("arena-joined");
});

test("with no server a phone plays against bots, and its thumbs move and fire", async (t) => {
  const tab = await open(t, `${url}?watch`, PHONE);
  const start = await tab.counts(({ fighters, server_y }) => fighters === 8 && server_y > 0);
  await tab.touch("touchStart", [90, 560], [280, 560]);
  await tab.touch("touchMove", [90, 500], [340, 540]);
  const { errors } = await tab.counts(({ server_y, shots }) => server_y < start.server_y - 20 && shots > 1);
  assert.equal(errors, 0);
  assert((await tab.screenshot("arena-phone")).colours > 500);
});

test("the server and the duel say that they need a desktop", async (t) => {
  for (const mode of ["server", "duel"]) {
    const tab = await open(t, `${url}?${mode}`);
    await tab.shows("a browser cannot run the server or the duel");
    await tab.expect(/RuntimeError|cannot run/);
  }
});

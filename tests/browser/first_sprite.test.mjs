import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open, serve } from "./rig.mjs";

// The linker drops the other modules anyway, and leaving them out saves building them.
const features = ["--no-default-features", "--features", "miniquad,stage"];
const url = await serve("first_sprite", ["-p", "warpweft", "--example", "first_sprite", ...features, "--profile", "release"]);

test("the first sprite is under a megabyte, gzipped, and is drawn", async (t) => {
  const { length } = gzipSync(await (await fetch(`${url}game.wasm`)).arrayBuffer());
  assert(length < 1e6, `it has ${length} bytes`);
  const tab = await open(t, url, { viewport: { width: 640, height: 480 } });
  await tab.running();
  await tab.frames(2);
  assert((await tab.screenshot("first-sprite")).data.includes(Buffer.from([0xff, 0xb4, 0x54, 0xff])));
});

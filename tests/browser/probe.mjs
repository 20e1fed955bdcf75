// The miniquad backend's probe, packed with a few assets.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, serve } from "./rig.mjs";

const assets = join(ROOT, "target/browser/probe-assets");
mkdirSync(join(assets, "maps"), { recursive: true });
for (const [path, text] of [["maps/żółw #1?.txt", "turtle"], ["Note.txt", "hello"], ["large", "x".repeat(101)]]) {
  writeFileSync(join(assets, path), text);
}

export const probe = await serve("probe", ["-p", "warpweft-miniquad", "--example", "probe", "--assets", assets]);

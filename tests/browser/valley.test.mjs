import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, open, serve } from "./rig.mjs";

const url = await serve("valley", ["-p", "valley"]);

const prepare = (page) => page.addInitScript(() => {
  // A tile has 33 by 33 pairs of floats and 66 by 66 texels, and 14 bytes besides.
  window.tiles = 0;
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => (tiles += data.output?.length === 33 * 33 * 8 + 66 * 66 * 4 + 14));
    }
  };
});

test("on a phone the land is made in a worker, and a thumb moves the hero", async (t) => {
  const tab = await open(t, `${url}?hour=10&watch`, { ...PHONE, prepare });
  await tab.until(() => tab.page.evaluate(() => tiles > 300));
  await tab.counts(({ jobs }) => jobs < 100);

  const start = await tab.counts();
  await tab.touch("touchStart", [90, 700]);
  await tab.touch("touchMove", [150, 700]);
  const { errors } = await tab.counts(({ east }) => east > start.east);
  assert.equal(errors, 0);

  const { data, width } = await tab.screenshot("valley-phone");
  const pixel = (x, y) => data.subarray(4 * (y * width + x));
  const [grass, sky, button] = [pixel(20, 600), pixel(10, 150), pixel(336, 760)];
  assert(grass[1] > grass[2] + 20 && sky[2] > sky[0] + 20, "there is grass below and sky above");
  assert(button[1] < grass[1] * 0.75, "the jump button shades the grass");
});

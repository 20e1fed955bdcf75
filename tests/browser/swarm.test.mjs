import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serve } from "./rig.mjs";

const url = await serve("swarm", ["-p", "swarm"]);

test("swarm's demo plays to its report, with one checksum however often it rolls back", async (t) => {
  const reports = [];
  for (const rollback of [0, 2]) {
    const tab = await open(t, `${url}?entities=1000&frames=30&rollback=${rollback}&v=7`);
    reports.push(JSON.parse(await tab.line(/checksum/)));
  }
  assert.deepEqual(reports.map(({ frames, errors }) => [frames, errors]), [[30, 0], [30, 0]]);
  assert.equal(reports[0].checksum, reports[1].checksum);
});

test("swarm draws its boids for a player", async (t) => {
  const tab = await open(t, `${url}?entities=1000`);
  await tab.running();
  await tab.frames(10);
  assert((await tab.screenshot("swarm")).colours > 20);
});

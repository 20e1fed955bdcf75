import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, difference, open, serve } from "./rig.mjs";

const url = `${await serve("village")}?hour=12&weather=clear`;
const place = ({ x, y }) => [x, y];

async function press(tab, ...keys) {
  for (const key of keys) {
    await tab.page.keyboard.press(key);
    await tab.frames(12);
  }
}

/** The counts once the hero has stood still for half a second. */
async function rest(tab) {
  for (let [since, now] = [await tab.counts()]; ; ) {
    now = await tab.counts();
    if (now.x !== since.x || now.y !== since.y) since = now;
    else if (now.frame > since.frame + 30) return now;
  }
}

test("a player walks by keys, saves, reloads the page and continues", async (t) => {
  const tab = await open(t, `${url}&watch`);
  await rest(tab);
  await tab.screenshot("village-title");
  await press(tab, "Enter");
  await tab.page.keyboard.type("Ola");
  await press(tab, "Enter");
  const start = await rest(tab);

  await tab.page.keyboard.down("KeyD");
  await tab.counts(({ x }) => x > start.x + 16);
  await tab.page.keyboard.up("KeyD");
  const walked = await rest(tab);
  await press(tab, "Escape", "ArrowDown", "Enter", "Enter");
  await tab.screenshot("village-saved");
  assert.match(await tab.page.evaluate(() => Object.keys(localStorage).join()), /village:.*1/);

  // Leaving the page autosaves too, and this is about the slot.
  await tab.page.addInitScript(() => Object.keys(localStorage).filter((key) => /auto/.test(key)).forEach((key) => localStorage.removeItem(key)));
  await tab.page.reload();
  assert.notDeepEqual(place(await rest(tab)), place(walked));
  await press(tab, "Enter");
  const continued = await tab.counts(({ x }) => x === walked.x);
  assert.deepEqual([place(continued), continued.errors], [place(walked), 0]);
});

test("a player on a phone begins and walks by touch, and is where they were after leaving the page", async (t) => {
  const tab = await open(t, `${url}&watch`, PHONE);
  const tap = async (x, y) => (await tab.page.touchscreen.tap(x, y), tab.frames(12));
  await rest(tab);
  await tab.screenshot("village-phone-title");
  await tap(195, 400);
  await tab.screenshot("village-phone-naming");
  await tap(195, 200);
  const start = await rest(tab);

  await tab.touch("touchStart", [80, 600]);
  await tab.touch("touchMove", [160, 600]);
  await tab.counts(({ x }) => x > start.x + 16);
  await tab.screenshot("village-phone");
  await tab.touch("touchEnd");
  const walked = await rest(tab);

  await tab.page.reload();
  await rest(tab);
  await tap(195, 370);
  assert.deepEqual(place(await tab.counts(({ x }) => x === walked.x)), place(walked));
});

test("the picture comes back after a lost context", async (t) => {
  const tab = await open(t, url);
  await tab.running();
  await tab.until(async () => (await tab.screenshot("village-before")).colours > 20);
  await tab.frames(60);
  const before = await tab.screenshot("village-before");
  await (await tab.loseContext())();
  await tab.frames(2);
  await tab.until(async () => difference(await tab.screenshot("village-after"), before) < 4);
  await tab.expect(/CONTEXT_LOST_WEBGL|context/);
});

test("with storage blocked the player is told, and can still play", async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } });
  });
  const tab = await open(t, `${url}&watch`, { prepare });
  await tab.shows("this browser blocks the site's storage");
  await rest(tab);
  await press(tab, "Enter", "Enter");
  const start = await rest(tab);
  await tab.page.keyboard.down("KeyD");
  await tab.counts(({ x }) => x > start.x + 16);
  await tab.screenshot("village-blocked");
  await tab.expect(/storage is blocked/);
});

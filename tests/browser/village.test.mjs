import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, difference, open, serve } from "./rig.mjs";

const url = `${await serve("village")}?hour=12&weather=clear`;
/** A villager may have nudged the hero a little. */
const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < 12;

/** Waits until so many screens are open, and have been laid out. The title is one. */
async function screens(tab, count) {
  const { frame } = await tab.counts(({ screens }) => screens === count);
  return tab.counts((now) => now.frame > frame + 4);
}

async function begin(tab) {
  await screens(tab, 1);
  await tab.page.keyboard.press("Enter");
  await screens(tab, 2);
  await tab.page.keyboard.type("Ola");
  await tab.page.keyboard.press("Enter");
  await screens(tab, 0);
  return rest(tab);
}

/** The counts once the hero has stood still for a while. */
async function rest(tab) {
  for (let [since, now] = [await tab.counts()]; ; ) {
    now = await tab.counts();
    if (now.x !== since.x || now.y !== since.y) since = now;
    else if (now.frame > since.frame + 10) return now;
  }
}

test("a player walks by keys, saves, reloads the page and continues", async (t) => {
  const tab = await open(t, `${url}&watch`);
  const start = await begin(tab);
  await tab.page.keyboard.down("KeyD");
  await tab.counts(({ x }) => x > start.x + 24);
  await tab.page.keyboard.up("KeyD");
  const walked = await rest(tab);
  for (const [key, open] of [["Escape", 1], ["ArrowDown", 1], ["Enter", 2]]) {
    await tab.page.keyboard.press(key);
    await screens(tab, open);
  }
  await tab.page.keyboard.press("Enter");
  await tab.until(() => tab.page.evaluate(() => Object.keys(localStorage).some((key) => /village:.*games(?!.*auto)/.test(key))));
  await tab.screenshot("village-saved");

  // Leaving the page autosaves too, and this is about the slot.
  await tab.page.addInitScript(() => Object.keys(localStorage).filter((key) => /auto/.test(key)).forEach((key) => localStorage.removeItem(key)));
  await tab.page.reload();
  assert(!isNear(await screens(tab, 1), walked));
  await tab.page.keyboard.press("Enter");
  assert.equal((await tab.counts((now) => now.screens === 0 && isNear(now, walked))).errors, 0);
});

test("a player on a phone begins and walks by touch, and is where they were after leaving the page", async (t) => {
  const tab = await open(t, `${url}&watch`, PHONE);
  const tap = (x, y) => tab.page.touchscreen.tap(x, y);
  await screens(tab, 1);
  await tap(195, 405);
  await screens(tab, 2);
  await tab.screenshot("village-phone-naming");
  await tap(195, 136);
  await screens(tab, 0);
  const start = await rest(tab);

  await tab.touch("touchStart", [80, 600]);
  await tab.touch("touchMove", [160, 600]);
  await tab.counts(({ x }) => x > start.x + 24);
  await tab.screenshot("village-phone");
  await tab.touch("touchEnd");
  const walked = await rest(tab);

  await tab.page.reload();
  assert(!isNear(await screens(tab, 1), walked));
  await tab.screenshot("village-phone-title");
  await tap(195, 381);
  assert.equal((await tab.counts((now) => now.screens === 0 && isNear(now, walked))).errors, 0);
});

test("the picture comes back after a lost context", async (t) => {
  const tab = await open(t, url);
  await tab.running();
  let before = await tab.screenshot("village-before");
  await tab.until(async () => {
    await tab.frames(10);
    const earlier = before;
    before = await tab.screenshot("village-before");
    return before.colours > 30 && difference(earlier, before) < 2;
  }, "steady picture");
  await (await tab.loseContext())();
  await tab.expect(/the context was lost; drawing again/);
  await tab.until(async () => difference(await tab.screenshot("village-after"), before) < 4);
  tab.problems = tab.problems.filter((text) => !text.includes("CONTEXT_LOST_WEBGL"));
});

test("with storage blocked the player is told, and can still play", async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } });
  });
  const tab = await open(t, `${url}&watch`, { prepare });
  await tab.shows("this browser blocks the site's storage");
  const start = await begin(tab);
  await tab.page.keyboard.down("KeyD");
  await tab.counts(({ x }) => x > start.x + 24);
  await tab.screenshot("village-blocked");
  await tab.expect(/storage is blocked/);
});

// The page as a window: input, the screen, and what the player is told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, open } from "./rig.mjs";
import { probe } from "./probe.mjs";

const BLUE = [0, 0, 255, 255];
const corner = async (tab) => [...(await tab.screenshot("probe")).data.subarray(-4)];

async function start(t, query = "", options = {}) {
  const tab = await open(t, `${probe}?${query}`, options);
  await tab.running();
  return tab;
}

test("WebGL2 and the page pass the conformance suite", async (t) => {
  const tab = await start(t, "gpu&platform");
  assert.match(await tab.line(/^gpu/), /^gpu: \d\d+ passed, 0 skipped, 0 failed, \d\d+ pictures/);
  assert.match(await tab.line(/^platform/), /passed, 0 skipped, 0 failed/);
});

test("the page has the game's title, icon and picture, and follows its size", async (t) => {
  const tab = await start(t, "traits", { deviceScaleFactor: 1.5, reducedMotion: "reduce" });
  await tab.line("traits: (Ok(Browser), Ok(true))");
  assert.equal(await tab.page.title(), "Probe <&>");
  assert.match(await tab.page.locator("link[rel=icon]").getAttribute("href"), /^data:image\/png/);
  await tab.page.setViewportSize({ width: 700, height: 400 });
  await tab.line("Resized { size: [1050, 600], pixel_ratio: 1.5 }");
  assert.deepEqual(await corner(tab), BLUE);
});

test("keys are known by their place, and text by the layout", async (t) => {
  const tab = await start(t);
  const names = { KeyA: "A", Digit1: "Digit1", ArrowUp: "Up", Quote: "Quote", Slash: "Slash", Tab: "Tab", Space: "Space",
    MetaLeft: "SuperLeft", ContextMenu: "Menu", NumpadAdd: "NumpadAdd", Escape: "Escape" };
  for (const code of Object.keys(names)) await tab.page.keyboard.press(code);
  await tab.page.keyboard.press("Control+KeyZ");
  await tab.page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "ż", repeat: true, ctrlKey: true, altKey: true }));
    dispatchEvent(new KeyboardEvent("keydown", { code: "AudioVolumeUp", key: "AudioVolumeUp" }));
  });
  await tab.line("Key { key: W, pressed: true, repeat: true }");
  for (const key of Object.values(names)) await tab.line(`Key { key: ${key}, pressed: false, repeat: false }`);
  await tab.frames(2);
  assert.deepEqual(tab.lines.filter((line) => line.startsWith("Text")).map((line) => line.slice(6, -2)),
    ["a", "1", "\\'", "/", " ", "+", "ż"]);
});

test("the mouse is in the canvas's pixels, the wheel in notches, and pasted text reaches the game", async (t) => {
  const tab = await start(t, "", { deviceScaleFactor: 2 });
  await tab.page.mouse.click(10, 20, { button: "right" });
  await tab.line("MouseMoved { position: [20.0, 40.0] }");
  await tab.line("MouseButton { button: Right, pressed: false, position: [20.0, 40.0] }");
  await tab.page.evaluate(() => {
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaX: 120, deltaY: -240 }));
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "größer\0<b>");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await tab.line("Wheel { delta: [1.0, 2.0] }");
  await tab.page.keyboard.press("c");
  await tab.line('clipboard: Ok(Some("größer\\0<b>"))');
});

test("two fingers are told apart, and are not also a mouse", async (t) => {
  const tab = await start(t, "", PHONE);
  await tab.touch("touchStart", [10, 20], [300, 600]);
  await tab.touch("touchMove", [50, 80], [300, 600]);
  await tab.touch("touchEnd");
  const [, id] = (await tab.line(/Started, position: \[10.0, 20.0\]/)).match(/id: (\d+)/);
  await tab.line(`Touch { id: ${id}, phase: Ended, position: [50.0, 80.0] }`);
  assert.doesNotMatch(await tab.line(/Ended, position: \[300.0, 600.0\]/), new RegExp(`id: ${id},`));
  await tab.page.touchscreen.tap(5, 5);
  await tab.line(/Ended, position: \[5.0, 5.0\]/);
  await tab.frames(2);
  assert.deepEqual(tab.lines.filter((line) => line.startsWith("MouseButton")), []);
});

test("a pad's changes become events, and it rumbles", async (t) => {
  const tab = await start(t);
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const playEffect = async (...effect) => console.info(JSON.stringify(effect));
    window.pad = { index: 1, connected: true, buttons, axes: [0, -0.5, 0, 0], vibrationActuator: { playEffect } };
    buttons[7] = { pressed: true, value: 0.75 };
    navigator.getGamepads = () => [null, pad];
  });
  await tab.line("PadConnected(PadId(1))");
  await tab.line("PadButton { pad: PadId(1), button: RightTrigger, pressed: true }");
  await tab.line("PadAxis { pad: PadId(1), axis: RightTrigger, value: 0.75 }");
  await tab.line("PadAxis { pad: PadId(1), axis: LeftY, value: -0.5 }");
  await tab.line('["dual-rumble",{"strongMagnitude":1,"weakMagnitude":0.5,"duration":200}]');
  await tab.page.evaluate(() => (pad.connected = false));
  await tab.line("PadDisconnected(PadId(1))");
  assert.deepEqual(tab.lines.filter((line) => line.startsWith("Pad")), []);
});

test("fullscreen and the pointer's lock are granted at the next gesture", async (t) => {
  const tab = await start(t, "fullscreen&pointer&landscape");
  await tab.line("pointer: Ok(())");
  await tab.line('landscape: Err(Unsupported("orientation lock"))');
  await tab.page.mouse.click(50, 50);
  await tab.page.waitForFunction(() => document.fullscreenElement && document.pointerLockElement);
  await tab.page.mouse.move(60, 45);
  await tab.line(/^MouseMotion/);
});

test("a phone is asked for its orientation again once the game fills the screen", async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    screen.orientation.lock = async (way) => console.info(`${way} ${Boolean(document.fullscreenElement)}`);
  });
  const tab = await start(t, "landscape&fullscreen", { ...PHONE, prepare });
  await tab.line("landscape false");
  await tab.page.touchscreen.tap(5, 5);
  await tab.line("landscape true");
});

test("a game hears at once that it is hidden, and later how long it was away", async (t) => {
  const tab = await start(t);
  await tab.page.evaluate(() => {
    window.requestAnimationFrame = (callback) => (window.resume = callback);
    Date.now = () => 1000;
  });
  await tab.page.waitForFunction(() => window.resume, null, { polling: 20 });
  await tab.setHidden(true);
  await tab.line("Hidden");
  await tab.page.evaluate(() => void (Date.now = () => 62_500));
  await tab.setHidden(false);
  await tab.page.evaluate(() => resume());
  await tab.line("Resumed { away: 61.5s }");
});

test("the player is told of a context that stays lost, and the picture comes back with it", async (t) => {
  const tab = await start(t);
  const restore = await tab.loseContext();
  await tab.page.keyboard.press("q");
  await tab.shows("The graphics were interrupted");
  await tab.setHidden(true);
  await tab.line("Hidden");
  await tab.setHidden(false);
  await restore();
  await tab.line("ContextLost");
  assert(!tab.lines.includes("Text('q')"));
  assert.deepEqual(await corner(tab), BLUE);
  tab.problems = tab.problems.filter((text) => !text.includes("CONTEXT_LOST_WEBGL"));
});

test("a game waits for a context that was lost while it downloaded", async (t) => {
  let arrive;
  const wasm = new Promise((resolve) => (arrive = resolve));
  const tab = await open(t, probe, { prepare: (page) => page.route("**/game.wasm", arrive) });
  const [route, restore] = [await wasm, await tab.loseContext()];
  await route.continue();
  await tab.page.waitForFunction(() => window.wasm_exports);
  await tab.shows("Loading");
  await restore();
  await tab.running();
  await tab.frames(2);
  assert.deepEqual(await corner(tab), BLUE);
  tab.problems = tab.problems.filter((text) => !text.includes("CONTEXT_LOST_WEBGL"));
});

test("a key that goes down with Command comes up with it", async (t) => {
  const tab = await start(t);
  for (const key of ["MetaLeft", "KeyD"]) await tab.page.keyboard.down(key);
  await tab.page.keyboard.up("MetaLeft");
  await tab.line("Key { key: D, pressed: false, repeat: false }");
});

test("a browser without WebGL2 says so", async (t) => {
  const prepare = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const tab = await open(t, probe, { prepare });
  await tab.shows("This game needs WebGL 2");
  await tab.screenshot("no-webgl");
});

for (const file of ["game.wasm", "assets.json", "loaders/input.js", "loaders/gl.js"]) {
  test(`a game without its ${file} says so`, async (t) => {
    const tab = await open(t, probe, { prepare: (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 404 })) });
    await tab.shows("The game could not be loaded");
    await tab.expect(/404|not defined/);
  });
}

test("a game that panics shows why, and one that quits says that it has", async (t) => {
  const tab = await start(t);
  await tab.page.keyboard.press("p");
  await tab.shows("the probe was told to");
  await tab.screenshot("panic");
  await tab.expect(/panicked|unreachable/);
  await tab.page.reload();
  await tab.running();
  await tab.page.keyboard.press("q");
  await tab.shows("The game has ended");
});

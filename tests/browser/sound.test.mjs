import assert from "node:assert/strict";
import { test } from "node:test";
import { open, serve } from "./rig.mjs";

const url = await serve("village");

/** Puts a meter beside the speakers, and notes each source that is started. */
const listenIn = (page) => page.addInitScript(() => {
  const { connect } = AudioNode.prototype;
  const { start } = AudioBufferSourceNode.prototype;
  let meter;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) connect.call(this, (meter ??= new AnalyserNode(this.context)));
    return connect.call(this, to);
  };
  window.sources = [];
  AudioBufferSourceNode.prototype.start = function (when) {
    const source = { loops: this.loop, seconds: this.buffer.duration, hasEnded: false };
    this.addEventListener("ended", () => (source.hasEnded = true));
    sources.push(source);
    start.call(this, when);
  };
  window.peak = () => {
    const samples = new Float32Array(2048);
    meter?.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  };
});

/** Playwright's own way to run a script counts as a gesture. */
async function peek(tab, expression) {
  tab.devtools ??= await tab.page.context().newCDPSession(tab.page);
  const { result, exceptionDetails } = await tab.devtools.send("Runtime.evaluate", { expression, returnByValue: true });
  assert.equal(exceptionDetails, undefined);
  return result.value;
}

test("sound waits for a key, pauses while the page is hidden, and is freed at the end", async (t) => {
  const tab = await open(t, `${url}?hour=12&weather=clear&watch`, { prepare: listenIn });
  const holds = (expression) => tab.until(() => peek(tab, expression), expression);
  const { frame } = await tab.counts(({ frame, jobs }) => frame > 10 && jobs === 0);
  await tab.counts((now) => now.frame > frame + 10);
  assert.deepEqual(await peek(tab, "[audio_context.state, sounds.size > 0, sources]"), ["suspended", true, []]);

  await tab.page.keyboard.press("KeyZ");
  await holds("peak() > 0.01 && sources.some(({ loops, seconds }) => loops && seconds > 10)");
  const effects = "sources.filter(({ loops, hasEnded }) => !loops && hasEnded).length";
  const before = await peek(tab, effects);
  await tab.page.keyboard.press("Enter");
  await holds(`${effects} > ${before}`);

  await tab.setHidden(true);
  await holds("audio_context.state === 'suspended'");
  await tab.setHidden(false);
  await holds("audio_context.state === 'running' && peak() > 0.01");
  assert.equal((await tab.counts()).errors, 0);

  // As the page does when a game quits or panics.
  await tab.page.evaluate(() => {
    wasm_exports = { frame() {} };
    dispatchEvent(new Event("warpweft-end"));
  });
  await holds("playbacks.length === 0 && sources.every(({ hasEnded }) => hasEnded) && peak() === 0");
});

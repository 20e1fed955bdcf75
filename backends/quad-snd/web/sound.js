// @ts-check
// What quad-snd's audio.js lacks: a clock, sleeping and waking with the page, volumes that change
// with no click, and playbacks that are freed. It comes after that script, and shares its globals.
"use strict";

(() => {
  /** The time constant of a change of volume, in seconds. It smooths a step in each frame. */
  const GLIDE = 0.008;
  /** What a browser may count as the player's leave to make sound. */
  const GESTURES = ["keydown", "mousedown", "pointerup", "touchend"];

  /** The sound of the very press that wakes the device is played, though waking takes a moment. */
  let isWaking = false;

  /** @param {boolean} isGesture Without one, a browser may leave the request open for good. */
  function wake(isGesture) {
    const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
    if (isAllowed && !document.hidden && audio_context.state !== "running") {
      isWaking ||= isGesture;
      audio_context.resume().finally(() => (isWaking = false));
    }
  }

  /**
   * quad-snd keeps a context that it finds. Its own would be at the device's rate, to which every
   * loop would be resampled with a seam, and would try just one gesture.
   * @param {number} rate
   */
  function open(rate) {
    if (audio_context) return;
    audio_context = new AudioContext({ sampleRate: rate });
    for (const gesture of GESTURES) addEventListener(gesture, () => wake(true), { capture: true });
    // A hidden page has no frames, so nothing could be faded or stopped.
    document.addEventListener("visibilitychange", () =>
      document.hidden ? audio_context.suspend() : wake(false),
    );
    // Nor has a game that has ended.
    addEventListener("warpweft-end", () => playbacks.forEach(stop));
  }

  /**
   * @param {Playback} playback
   * @param {number} volume
   */
  function glide(playback, volume) {
    playback.gain_node.gain.setTargetAtTime(volume, audio_context.currentTime, GLIDE);
  }

  /**
   * Stands in for quad-snd's `stop`, which cuts a source off and leaves it running.
   * @param {Playback} playback
   */
  function stop(playback) {
    if (!playbacks.includes(playback)) return;
    playbacks = playbacks.filter((other) => other !== playback);
    glide(playback, 0);
    playback.source.stop(audio_context.currentTime + 8 * GLIDE);
  }
  Object.assign(window, { stop });

  miniquad_add_plugin({
    register_plugin({ env }) {
      env.warpweft_sound_open = open;
      env.warpweft_sound_seconds = () => audio_context.currentTime;
      env.warpweft_sound_is_awake = () => isWaking || audio_context.state === "running";
      env.audio_playback_set_volume = (/** @type {number} */ key, /** @type {number} */ volume) => {
        const playback = playbacks.find((it) => it.playback_key === key);
        if (playback) glide(playback, volume);
      };
    },
  });
})();

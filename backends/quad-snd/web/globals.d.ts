// What miniquad's gl.js and quad-snd's audio.js declare, as far as sound.js uses it.

interface Playback {
  playback_key: number;
  source: AudioBufferSourceNode;
  gain_node: GainNode;
}

declare let audio_context: AudioContext;
declare let playbacks: Playback[];
declare function miniquad_add_plugin(plugin: { register_plugin(imports: { env: Record<string, Function> }): void }): void;

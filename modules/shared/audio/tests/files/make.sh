#!/usr/bin/env bash
# Makes this folder's files, with sox and its MP3 plugin: 440 Hz on the left and 660 Hz on the right.
set -euo pipefail
cd "$(dirname "$0")"

tone() {
  local -r frames=$1
  shift
  sox -R -D -r 44100 -c 2 -n "$@" synth "${frames}s" sine 440 sine 660 vol 0.5
}
tone 11025 tone.ogg
tone 700 short.ogg
tone 11025 -b 16 tone.flac
tone 11025 tone.mp3
tone 11025 -e ima-adpcm adpcm.wav

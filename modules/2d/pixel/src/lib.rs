//! A pixel-art toolkit: painting, ramps, outlines, darkness, evaporation and sway.

#![forbid(unsafe_code)]

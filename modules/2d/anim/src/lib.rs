//! Aseprite files, atlases, clips, state machines and 2D rigs.

#![forbid(unsafe_code)]

//! Tiled and LDtk maps: reading, collision, autotiling and drawing.

#![forbid(unsafe_code)]

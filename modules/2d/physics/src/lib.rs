//! 2D physics in pixels, with a character mover, that rolls back.

#![forbid(unsafe_code)]

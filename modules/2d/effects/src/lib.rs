//! 2D light, hit effects, particles, parallax, ambient life and transitions.

#![forbid(unsafe_code)]

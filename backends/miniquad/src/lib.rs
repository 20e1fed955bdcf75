//! A Warpweft backend on miniquad: a window, or drawing with no display.

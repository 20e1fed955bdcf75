//! Error capture, a boot watch, frame sampling and recovery from a lost context.

#![forbid(unsafe_code)]

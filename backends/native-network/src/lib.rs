//! Warpweft's network on a desktop or a server: WebSockets, HTTP and UDP. In a browser this crate
//! is empty.

#![cfg(not(target_arch = "wasm32"))]
#![forbid(unsafe_code)]

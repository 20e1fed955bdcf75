//! A Warpweft backend with no device, for tests and servers.

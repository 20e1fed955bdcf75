//! JSON over HTTP, with a login.

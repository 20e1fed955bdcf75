//! A network that is as bad as you ask.

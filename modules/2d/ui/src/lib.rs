//! Widgets as entities, with layout, focus, themes, bindings and rich text.

#![forbid(unsafe_code)]

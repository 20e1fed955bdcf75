//! Actions, keymaps, gestures and recordings.

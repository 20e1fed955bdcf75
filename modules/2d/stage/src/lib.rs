//! 2D sprites, shapes, text and the camera.

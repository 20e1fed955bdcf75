//! 2D and 3D transforms over a hierarchy, and their interpolation.

//! The traits behind which Warpweft keeps windows, drawing, sound and files.

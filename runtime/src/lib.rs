//! The engine of Warpweft: modules, scenes, the fixed loop, jobs and settings.

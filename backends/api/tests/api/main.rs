//! Tests of the validation layers, the storages and the plain types.

mod draw_list;
mod fixtures;
mod platform;
mod rules;
mod shaders;
mod sound_list;
mod storage;

//! Materials, the parts that they are made of, and the shaders that those become.

mod compose;
mod globals;
mod material;
mod part;
mod parts;

pub(crate) use compose::{Variant, compose};
pub(crate) use globals::{COMMON, Globals, LAMPS, Lamp};
pub use material::{DrawOrder, Material, Outline};
pub use part::ShaderPart;

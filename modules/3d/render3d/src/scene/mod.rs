//! Everything up to the lit picture: the view, what is in it, shadows and materials.

mod bounds;
mod camera;
mod entities;
mod geometry;
mod governor;
mod gpu;
mod light;
mod plan;
mod queue;
mod record;
mod render;
mod renderer;
mod shading;
mod shadows;
mod tier;
mod view;

pub use bounds::Bounds;
pub use camera::Camera3d;
pub(crate) use entities::queue_entities;
pub use entities::{Marked, MeshInstance};
pub use geometry::Geometry;
pub(crate) use governor::Governor;
pub(crate) use gpu::{Picture, covering, keep_texture, picture_format};
pub use light::{Lighting, PointLight, srgb};
pub use plan::RenderPass;
pub use queue::{GeometryBatch, MeshBatch, RenderQueue};
pub(crate) use render::render;
pub(crate) use renderer::begin_frame;
pub use renderer::{Drawn, Renderer};
pub(crate) use shading::{COMMON, Globals};
pub use shading::{DrawOrder, Material, Outline, ShaderPart};
pub(crate) use shadows::Cascades;
pub use tier::Tier;
pub use view::View3d;
pub(crate) use view::{place_view, refresh_view};

//! Shapes that a shader part places: terrain tiles, blades of grass, a skinned body.

use std::hash::{Hash, Hasher};

use bytemuck::{NoUninit, Pod, Zeroable, cast_slice};
use warpweft_assets::Mesh;
use warpweft_backend_api::{Topology, VertexFormat, VertexLayout};

use crate::ShaderPart;

/// An asset for what a [`Mesh`] cannot be. Its part's vertex hook runs before the material's, and fills
/// in the `Point` from the attributes that the layouts name, or from `vertex_index` alone.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub(crate) interface: Interface,
    /// One for each of the interface's per-vertex layouts.
    pub(crate) vertices: Vec<Vec<u8>>,
    pub(crate) indices: Option<Vec<u32>>,
    pub(crate) vertex_count: u32,
}

/// What of a geometry a pipeline depends on.
#[derive(Clone, Debug)]
pub(crate) struct Interface {
    pub(crate) part: ShaderPart,
    per_vertex: Vec<VertexLayout>,
    pub(crate) per_instance: VertexLayout,
    pub(crate) topology: Topology,
}

impl Geometry {
    /// Triangles from so many vertices, with no attributes.
    pub fn new(part: ShaderPart, vertex_count: u32) -> Self {
        let (per_instance, topology) = (VertexLayout::per_instance(), Topology::Triangles);
        let interface = Interface { part, per_vertex: Vec::new(), per_instance, topology };
        Self { interface, vertices: Vec::new(), indices: None, vertex_count }
    }

    /// Adds a buffer with an element for each vertex.
    #[must_use]
    pub fn with_vertices<T: NoUninit>(mut self, layout: VertexLayout, vertices: &[T]) -> Self {
        self.interface.per_vertex.push(layout);
        self.vertices.push(cast_slice(vertices).to_vec());
        self
    }

    /// Draws the vertices in this order.
    #[must_use]
    pub fn with_indices(self, indices: Vec<u32>) -> Self {
        Self { indices: Some(indices), ..self }
    }

    /// Says what a batch [pushes](crate::GeometryBatch::push). By default that is `()`.
    #[must_use]
    pub fn with_instances(mut self, layout: VertexLayout) -> Self {
        self.interface.per_instance = layout;
        self
    }

    /// Sets what the vertices make.
    #[must_use]
    pub fn with_topology(mut self, topology: Topology) -> Self {
        self.interface.topology = topology;
        self
    }

    /// Its instances are [`Placement`]s.
    pub(crate) fn of_mesh(mesh: &Mesh) -> Self {
        use VertexFormat::{Float, Float2, Float3, Float4, Snorm8x4, Unorm8x4};

        let vertex = (VertexLayout::per_vertex())
            .with("mesh_position", Float3)
            .with("mesh_normal", Float3)
            .with("mesh_uv", Float2)
            .with("mesh_color", Unorm8x4)
            .with("mesh_sway", Float);
        let placement = (VertexLayout::per_instance())
            .with("mesh_x", Float4)
            .with("mesh_y", Float4)
            .with("mesh_z", Float4)
            .with("mesh_tint", Float4)
            .with("mesh_mark", Float);
        let part = ShaderPart::new("mesh").with_vertex(include_str!("shading/parts/mesh.vert"));
        Self::new(part, mesh.vertices().len() as u32)
            .with_vertices(vertex, mesh.vertices())
            .with_vertices(
                VertexLayout::per_vertex().with("mesh_hull", Snorm8x4),
                mesh.welded_normals(),
            )
            .with_indices(mesh.triangles().as_flattened().to_vec())
            .with_instances(placement)
    }

    /// Its instances are two ends and a colour.
    pub(crate) fn line() -> Self {
        let layout = ["line_from", "line_to", "line_color"]
            .into_iter()
            .fold(VertexLayout::per_instance(), |layout, name| {
                layout.with(name, VertexFormat::Float3)
            });
        let part = ShaderPart::new("line").with_vertex(include_str!("shading/parts/line.vert"));
        Self::new(part, 2).with_instances(layout).with_topology(Topology::Lines)
    }
}

/// One instance of a mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Placement {
    /// Of the map to local space.
    pub(crate) rows: [[f32; 4]; 3],
    pub(crate) tint: [f32; 4],
    pub(crate) mark: f32,
}

impl Interface {
    /// A layout for each buffer of a draw.
    pub(crate) fn layouts(&self) -> impl Iterator<Item = &VertexLayout> {
        self.per_vertex.iter().chain(Some(&self.per_instance).filter(|layout| layout.stride > 0))
    }

    pub(crate) fn hash_code(&self, state: &mut impl Hasher) {
        self.part.hash_code(state);
        self.topology.hash(state);
        for layout in self.layouts() {
            (layout.step, layout.stride).hash(state);
            layout.attributes.iter().for_each(|it| (&it.name, it.format, it.offset).hash(state));
        }
    }
}

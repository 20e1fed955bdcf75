//! Meshes and geometries, in buffers.

use std::hash::{DefaultHasher, Hasher};

use bytemuck::cast_slice;
use warpweft_assets::{Assets, Mesh};
use warpweft_backend_api::{BufferDesc, BufferId, DrawList, GpuError, IndexFormat};

use super::Copies;
use crate::scene::geometry::Interface;
use crate::scene::queue::Source;
use crate::{Bounds, Geometry};

/// The room that a mesh's box leaves for each unit of sway.
const SWAY_ROOM: f32 = 1.0;

pub(crate) struct Shape {
    pub(crate) interface: Interface,
    /// A hash of the interface.
    pub(crate) code: u64,
    pub(crate) buffers: Vec<BufferId>,
    pub(crate) indices: Option<BufferId>,
    pub(crate) elements: u32,
    /// Of a mesh, in its own space.
    pub(crate) bounds: Bounds,
    /// The metres by which the wind may move a mesh out of that.
    pub(crate) slack: f32,
}

/// A refusal is kept too, or a mesh that is too large would be copied again in every frame.
#[derive(Default)]
pub(crate) struct Shapes(Copies<Result<Shape, GpuError>>);

impl Shapes {
    /// A source's shape, once it has loaded.
    pub(crate) fn get(
        &mut self,
        source: &Source,
        assets: &Assets,
        list: &mut DrawList,
    ) -> Result<Option<&Shape>, GpuError> {
        let made = match source {
            Source::Mesh(mesh) => {
                self.0.get_or_make(mesh, assets, |it| Shape::of_mesh(mesh.path(), it, list))
            }
            Source::Geometry(geometry) => {
                self.0.get_or_make(geometry, assets, |it| Shape::new(geometry.path(), it, list))
            }
        };
        made.map(|shape| shape.as_ref().map_err(GpuError::clone)).transpose()
    }

    pub(super) fn sweep(&mut self, assets: &Assets, list: &mut DrawList) {
        self.0.sweep(assets, |made| made.into_iter().for_each(|shape| shape.free(list)));
    }
}

impl Shape {
    fn of_mesh(name: &str, mesh: &Mesh, list: &mut DrawList) -> Result<Self, GpuError> {
        let [min, max] = mesh.bounds();
        let sway = mesh.vertices().iter().map(|vertex| vertex.sway.abs()).fold(0.0, f32::max);
        let shape = Self::new(name, &Geometry::of_mesh(mesh), list)?;
        Ok(Self { bounds: Bounds::between(min, max), slack: sway * SWAY_ROOM, ..shape })
    }

    fn new(name: &str, geometry: &Geometry, list: &mut DrawList) -> Result<Self, GpuError> {
        let mut hasher = DefaultHasher::new();
        geometry.interface.hash_code(&mut hasher);
        let mut shape = Self {
            interface: geometry.interface.clone(),
            code: hasher.finish(),
            buffers: Vec::new(),
            indices: None,
            elements: geometry
                .indices
                .as_ref()
                .map_or(geometry.vertex_count, |all| all.len() as u32),
            bounds: Bounds::EVERYWHERE,
            slack: 0.0,
        };
        if let Err(error) = shape.fill(name, geometry, list) {
            shape.free(list);
            return Err(error);
        }
        Ok(shape)
    }

    fn fill(
        &mut self,
        name: &str,
        geometry: &Geometry,
        list: &mut DrawList,
    ) -> Result<(), GpuError> {
        // A buffer cannot be empty, and a mesh can.
        let size = |bytes: &[u8]| bytes.len().max(4);
        for bytes in &geometry.vertices {
            let buffer = list.create_buffer(BufferDesc::vertices(name.to_owned(), size(bytes)))?;
            self.buffers.push(buffer);
            list.write_buffer(buffer, 0, bytes)?;
        }
        if let Some(indices) = &geometry.indices {
            let desc =
                BufferDesc::indices(name.to_owned(), IndexFormat::U32, size(cast_slice(indices)));
            let buffer = *self.indices.insert(list.create_buffer(desc)?);
            list.write_buffer(buffer, 0, indices)?;
        }
        Ok(())
    }

    fn free(self, list: &mut DrawList) {
        self.buffers
            .into_iter()
            .chain(self.indices)
            .for_each(|buffer| _ = list.delete_buffer(buffer));
    }
}

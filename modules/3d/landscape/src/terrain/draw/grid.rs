//! The one mesh that every tile is an instance of.

use bytemuck::{Pod, Zeroable};
use warpweft_backend_api::{ShaderType, VertexFormat, VertexLayout};
use warpweft_render3d::{Geometry, ShaderPart};

use crate::terrain::Tile;

const CELLS: u32 = Tile::CELLS as u32;

/// `tile.vert` says what the numbers are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    pub(super) place: [f32; 4],
    pub(super) slot: [f32; 4],
}

pub(super) fn geometry() -> Geometry {
    let vertex = |[x, z]: [u32; 2]| z * (CELLS + 1) + x;
    let square = |side: u32| (0..side * side).map(move |at| [at % side, at / side]);
    let mut vertices: Vec<_> = square(CELLS + 1).map(|[x, z]| [x as f32, z as f32, 0.0]).collect();
    let cells = square(CELLS).flat_map(|[x, z]| {
        [[x, z], [x, z + 1], [x + 1, z + 1], [x, z], [x + 1, z + 1], [x + 1, z]].map(vertex)
    });
    let mut indices: Vec<_> = cells.collect();

    // The skirt: the border again, lowered, and joined to it by a wall that faces outwards.
    let border = |step: u32| {
        let along = step % CELLS;
        let sides = [[along, 0], [CELLS, along], [CELLS - along, CELLS], [0, CELLS - along]];
        sides[(step / CELLS % 4) as usize]
    };
    let hem = vertices.len() as u32;
    for step in 0..4 * CELLS {
        let [x, z] = border(step);
        vertices.push([x as f32, z as f32, 1.0]);
        let [top, next_top] = [step, step + 1].map(border).map(vertex);
        let [low, next_low] = [step, step + 1].map(|step| hem + step % (4 * CELLS));
        indices.extend([top, next_top, low, low, next_top, next_low]);
    }

    let instance = VertexLayout::per_instance()
        .with("tile_place", VertexFormat::Float4)
        .with("tile_slot", VertexFormat::Float4);
    Geometry::new(part(), vertices.len() as u32)
        .with_vertices(
            VertexLayout::per_vertex().with("tile_cell", VertexFormat::Float3),
            &vertices,
        )
        .with_indices(indices)
        .with_instances(instance)
}

fn part() -> ShaderPart {
    let part = ShaderPart::new("tile")
        .with_vertex(include_str!("tile.vert"))
        .with_fragment(include_str!("tile.frag"))
        .with_varying("tile_texel", ShaderType::Vec3)
        .with_data_texture("tile_heights")
        .with_texture("tile_paint");
    ["tile_eye", "tile_map", "tile_look", "tile_sand", "tile_path", "tile_rock", "tile_snow"]
        .into_iter()
        .fold(part, |part, name| part.with_uniform(name, [0.0; 4]))
}

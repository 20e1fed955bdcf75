//! Drawing the tiles as one batch.

mod atlas;
mod grid;

use glam::{DVec2, Vec3Swizzles, vec3, vec4};
use warpweft_assets::{Assets, Handle};
use warpweft_backend_api::{DrawList, GpuError};
use warpweft_ecs::prelude::*;
use warpweft_render3d::{Bounds, Geometry, Material, RenderQueue, ShaderPart, View3d, srgb};
use warpweft_runtime::{Setup, When};

use super::{Terrain, Tile, TileInstance, Tiles};
use atlas::{Atlas, Atlases};
use grid::Instance;
use warpweft_options::options;

/// The metres after which all of the shader's noise repeats.
const NOISE_PERIOD: f64 = 4096.0;

/// How the ground is drawn. Its colours are the [`Paint`](super::Paint)'s.
#[options]
#[derive(Resource, Clone, Debug, PartialEq)]
#[resource(cosmetic)]
pub struct TerrainLook {
    /// What lights it. Its hooks are given the painted surface, and can paint over that. The usual one is
    /// toon shading with no outline.
    #[default(Handle::new("warpweft/terrain"))]
    pub material: Handle<Material>,
    /// The strength of the dabs of colour on grass, sand and paths.
    #[default(1.0)]
    pub mottling: f32,
    /// How far the faces of rock are tilted, which breaks up its light.
    #[default(1.0)]
    pub crags: f32,
    /// The strength of the beds of colour in rock.
    #[default(1.0)]
    pub strata: f32,
}

#[derive(Resource)]
#[resource(left_out)]
struct Drawing {
    geometry: Handle<Geometry>,
    atlas: Option<Atlas>,
    /// It wraps, and tells the shadows that the atlas has changed.
    uploads: u16,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    Atlases::install(setup.services());
    let assets = setup.services().get_mut::<Assets>()?;
    let geometry = assets.add("warpweft/terrain", grid::geometry());
    assets.add(TerrainLook::default().material.path(), Material::new([ShaderPart::toon()]));
    let world = setup.world();
    world.init_resource::<TerrainLook>();
    world.insert_resource(Drawing { geometry, atlas: None, uploads: 0 });
    setup.add_system(When::Draw, draw.named("terrain: draw"));
    Ok(())
}

fn draw(
    (terrain, tiles, look): (Res<Terrain>, Res<Tiles>, Res<TerrainLook>),
    (view, mut queue): (Res<View3d>, ResMut<RenderQueue>),
    (mut atlases, mut list): (OutsideMut<Atlases>, OutsideMut<DrawList>),
    mut drawing: ResMut<Drawing>,
) -> SystemResult {
    drawing.upload(&tiles, &mut atlases, &mut list)?;
    let Drawing { geometry, atlas: Some(atlas), uploads } = &*drawing else { return Ok(()) };

    let (origin, eye, paint) = (view.origin().xz(), tiles.viewpoint(), terrain.ground().paint());
    let local = |at: DVec2| (at - origin).as_vec2();
    let shift = origin.rem_euclid(DVec2::splat(NOISE_PERIOD)).as_vec2();
    let [sand, path, rock, snow] = paint.layers().map(|tint| srgb(tint.0));
    let mut batch = queue.geometry(geometry, &look.material);
    batch
        .set_texture("tile_heights", atlas.heights)
        .set_texture("tile_paint", atlas.paint)
        .set_uniform("tile_eye", (local(eye.at), eye.clearance as f32, f32::from(*uploads)))
        .set_uniform("tile_map", (shift, atlas.texels(), atlas.texels()))
        .set_uniform("tile_look", vec4(look.mottling, look.crags, look.strata, 0.0))
        .set_uniform("tile_sand", (sand, paint.sand_below))
        .set_uniform("tile_path", (path, 0.0))
        .set_uniform("tile_rock", (rock, 0.0))
        .set_uniform("tile_snow", (snow, 0.0));
    for &TileInstance { key, area, slot, span: [low, high], skirt, .. } in tiles.instances() {
        let ([min, max], [column, row]) = ([area.min, area.max].map(local), atlas.place(slot));
        let [start, end] = tiles.quadtree().morph_span(key.level);
        let instance = Instance {
            place: [min.x, min.y, (max.x - min.x) / Tile::CELLS as f32, skirt],
            slot: [column as f32, row as f32, start as f32, end as f32],
        };
        let corners = [vec3(min.x, low - skirt, min.y), vec3(max.x, high, max.y)];
        batch.push(&instance, Bounds::between(corners[0], corners[1]));
    }
    Ok(())
}

impl Drawing {
    fn upload(
        &mut self,
        tiles: &Tiles,
        all: &mut Atlases,
        list: &mut DrawList,
    ) -> Result<(), GpuError> {
        match &self.atlas {
            Some(atlas) if list.texture(atlas.paint).is_some() => {
                tiles.uploads().try_for_each(|tile| {
                    self.uploads = self.uploads.wrapping_add(1);
                    atlas.write(&tile, list)
                })
            }
            _ => Atlas::new(tiles, all, list).map(|atlas| self.atlas = Some(atlas)),
        }
    }
}

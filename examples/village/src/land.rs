//! The ground of the present place: what it is made of, what stands on it, and how things slide past.
//!
//! Upright boxes are all that this game needs. They move by exact pixels, and unlike the physics module
//! they take no memory in a step.

use warpweft::math::{IVec2, ivec2};
use warpweft::nav::{Footing, NavGrid};
use warpweft::prelude::*;
use warpweft::tilemap::{Map, TileLayer};

const TILE: f32 = 16.0;
/// Paths are found on a finer grid, so that they fit between props.
const CELL: f32 = 8.0;

/// What a ground does to feet: the name of its layer or value, and its sound if it can be walked on.
const SURFACES: [(&str, Option<&str>); 15] = [
    ("grass", Some("grass")),
    ("meadow", Some("grass")),
    ("field", Some("earth")),
    ("path", Some("earth")),
    ("sand", Some("sand")),
    ("cobbles", Some("stone")),
    ("gravel", Some("stone")),
    ("pier", Some("wood")),
    ("boards", Some("wood")),
    ("water", None),
    ("deep", None),
    ("cliff", None),
    ("plaster", None),
    ("beams", None),
    ("crag", None),
];

/// The ground that an entity takes up, from its position. Nothing else can stand there.
#[derive(Component, Clone, Copy)]
pub(crate) struct Block(pub(crate) Rect);

/// Marks a block that the hero can push.
#[derive(Component, Clone, Copy)]
pub struct Loose;

/// The present place, as walkers find it.
#[derive(Resource, Clone, Default)]
pub struct Land {
    size: IVec2,
    /// For each tile.
    surfaces: Vec<Option<&'static str>>,
    blocks: Vec<(Entity, Rect)>,
}

/// What is in the way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Obstacle {
    Wall,
    Block(Entity),
}

impl Land {
    /// The top layer with anything in a cell decides. A Tiled layer is named for its ground, and so is a
    /// value in LDtk.
    pub(crate) fn of(map: &Map) -> Self {
        let size = map.layout.size.as_ivec2();
        let surface = |cell| {
            let name = map
                .layers
                .iter()
                .rev()
                .find_map(|layer| ground_in(layer.as_tiles()?, &layer.name, cell))?;
            SURFACES.iter().find(|surface| surface.0 == name)?.1
        };
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        Self { size, surfaces: cells.map(surface).collect(), blocks: Vec::with_capacity(256) }
    }

    pub(crate) fn area(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size.as_vec2() * TILE }
    }

    /// What footsteps sound like at a point, unless nothing can stand there.
    pub fn surface(&self, point: Vec2) -> Option<&'static str> {
        let tile = (point / TILE).floor().as_ivec2();
        let is_inside = tile.cmpge(IVec2::ZERO).all() && tile.cmplt(self.size).all();
        is_inside.then(|| self.surfaces[(tile.y * self.size.x + tile.x) as usize])?
    }

    /// The area must be no larger than a tile. A body that moves there is stopped neither by itself
    /// nor by a block that it is in already, as when a crate has come back to where a hero was saved.
    fn obstacle(&self, area: Rect, mover: Option<(Entity, Rect)>) -> Option<Obstacle> {
        let Rect { min, max } = area;
        if [min, max, vec2(min.x, max.y), vec2(max.x, min.y)]
            .into_iter()
            .any(|it| self.surface(it).is_none())
        {
            return Some(Obstacle::Wall);
        }
        let mut others = self.blocks.iter().filter(|&&(entity, block)| {
            mover.is_none_or(|(own, from)| entity != own && !overlap(block, from))
        });
        let block = others.find(|&&(_, it)| overlap(it, area));
        block.map(|&(entity, _)| Obstacle::Block(entity))
    }

    fn in_the_way(
        &self,
        (entity, shape): (Entity, Rect),
        from: Vec2,
        to: Vec2,
    ) -> Option<Obstacle> {
        self.obstacle(shifted(shape, to), Some((entity, shifted(shape, from))))
    }

    /// Moves a body along each axis that is free, and gives what stopped the longer of the two.
    pub(crate) fn slide(
        &self,
        body: (Entity, Rect),
        at: &mut Vec2,
        step: Vec2,
    ) -> Option<Obstacle> {
        let [across, down] = [Vec2::X, Vec2::Y].map(|axis| {
            let obstacle = self.in_the_way(body, *at, *at + step * axis);
            *at += if obstacle.is_none() { step * axis } else { Vec2::ZERO };
            obstacle
        });
        if step.x.abs() > step.y.abs() { across } else { down }
    }

    /// The sidestep that leads round a corner which is just in the way.
    pub(crate) fn way_round(&self, body: (Entity, Rect), at: Vec2, step: Vec2) -> Vec2 {
        let aside = step.perp().normalize_or_zero();
        let mut tries = [2.0, -2.0, 4.0, -4.0, 6.0, -6.0].into_iter();
        let free = tries.find(|&far| self.in_the_way(body, at, at + step + aside * far).is_none());
        free.map_or(Vec2::ZERO, |far: f32| step.perp() * far.signum())
    }
}

fn ground_in<'a>(tiles: &'a TileLayer, layer: &'a str, cell: IVec2) -> Option<&'a str> {
    let named = tiles.legend().iter().find(|info| info.value == tiles.values().get(cell));
    named.map(|info| &info.name[..]).or((!tiles.tiles().get(cell).is_empty()).then_some(layer))
}

/// Two that only touch do not.
pub(crate) fn overlap(one: Rect, other: Rect) -> bool {
    one.min.cmplt(other.max).all() && other.min.cmplt(one.max).all()
}

pub(crate) fn shifted(rect: Rect, by: Vec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}

impl NavGrid for Land {
    /// Villagers keep to the paths where they can.
    fn footing(&self, tile: IVec2) -> Footing {
        let feet = self.center_of(tile);
        match self.surface(feet) {
            _ if self.obstacle(shifted(crate::walker::FEET, feet), None).is_some() => {
                Footing::Blocked
            }
            Some("grass") => Footing::Costly(1.0),
            _ => Footing::Open,
        }
    }

    fn tile_size(&self) -> Vec2 {
        Vec2::splat(CELL)
    }
}

/// Notes where the blocks are, once any has come or moved.
pub(crate) fn survey(
    moved: Query<Entity, (With<Block>, Or<(Added<Block>, Changed<Transform2d>)>)>,
    blocks: Query<(Entity, &Block, &Transform2d)>,
    mut land: ResMut<Land>,
) {
    if moved.iter().next().is_some() {
        land.blocks.clear();
        land.blocks.extend(
            blocks.iter().map(|(entity, block, at)| (entity, shifted(block.0, at.position))),
        );
    }
}

//! Agents that find their way through a maze. A click builds a wall, or knocks one down.

use warpweft::input::RawInputModule;
use warpweft::math::{IVec2, ivec2};
use warpweft::nav::{Agent, NavGrid, NavModule, PathRules, nearest_open};
use warpweft::prelude::*;
use warpweft::tilemap::{CollisionCell, CollisionGrid};

const SIZE: IVec2 = ivec2(39, 23);
const TILE: Vec2 = Vec2::splat(32.0);
const COLORS: [u32; 6] = [0xffb454, 0xff7a6b, 0x6bd6ff, 0x9be37a, 0xd9a0ff, 0xfff08a];

fn game(setup: &mut Setup) -> SystemResult {
    let mut random = Random::new(7);
    let mut grid = CollisionGrid::new(SIZE.as_uvec2(), TILE)?;
    // From each post, a wall runs toward one of the next.
    for post in tiles().filter(|tile| tile % 4 == IVec2::splat(3)) {
        let way = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][random.within(0..4_usize)];
        (0..4).try_for_each(|along| grid.set(post + way * along, CollisionCell::Solid))?;
    }
    for color in COLORS.repeat(2) {
        let start = grid.center_of(anywhere(&grid, &mut random));
        setup.world().spawn((
            Agent::new(random.within(70.0..140.0)),
            Shape::circle(11.0).with_fill(Color::hex(color)),
            Transform2d::at(start.x, start.y),
            Interpolated2d::default(),
        ));
    }
    setup.world().insert_resource(grid);
    setup.world().insert_resource(random);
    setup.add(RawInputModule::default())?;
    setup.add(NavModule::<CollisionGrid>::default())?;
    setup.add_system(When::Fixed, wander);
    setup.add_system(When::Update, build).add_system(When::Draw, draw);
    Ok(())
}

fn tiles() -> impl Iterator<Item = IVec2> {
    (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| ivec2(x, y)))
}

fn anywhere(grid: &CollisionGrid, random: &mut Random) -> IVec2 {
    let tile = ivec2(random.within(0..SIZE.x), random.within(0..SIZE.y));
    nearest_open(grid, PathRules::default(), tile, 8).unwrap_or(tile)
}

fn wander(mut agents: Query<&mut Agent>, grid: Res<CollisionGrid>, mut random: ResMut<Random>) {
    for agent in agents.iter_mut().filter(|agent| agent.goal().is_none()) {
        agent.go_to(anywhere(&grid, &mut random));
    }
}

fn build(input: Outside<RawInput>, camera: Res<Camera>, mut grid: ResMut<CollisionGrid>) {
    if let Some(pointer) = input.pointer().filter(|_| input.pressed(Button::Pointer)) {
        let tile = grid.tile_at(camera.screen_to_world(pointer));
        let other = if grid.cell(tile) == CollisionCell::Solid {
            CollisionCell::Empty
        } else {
            CollisionCell::Solid
        };
        // A click outside the maze does nothing.
        _ = grid.set(tile, other);
    }
}

fn draw(
    agents: Query<(&Agent, &Shape, &WorldTransform2d)>,
    grid: Res<CollisionGrid>,
    mut canvas: OutsideMut<Canvas>,
) {
    let mut pen = canvas.pen(Layer::World).with_depth(-1.0);
    for tile in tiles() {
        let color = if grid.cell(tile) == CollisionCell::Solid { 0x66728c } else { 0x1c2130 };
        pen.rect(Rect::around(grid.center_of(tile), TILE - 1.0), Color::hex(color));
    }
    for (agent, Shape { fill, .. }, place) in &agents {
        let mut from = place.position();
        for to in agent.path().iter().map(|&tile| grid.center_of(tile)) {
            pen.line(from, to, 2.0, fill.faded(0.5));
            from = to;
        }
        pen.ring(from, 7.0, 2.0, *fill);
    }
}

fn main() -> SystemResult {
    let Vec2 { x, y } = SIZE.as_vec2() * TILE;
    let stage = StageModule::default().with_camera(Camera::fit(x, y));
    Ok(Engine::builder("agents").with(stage).with_scene(game).run(Miniquad::window()?)?)
}

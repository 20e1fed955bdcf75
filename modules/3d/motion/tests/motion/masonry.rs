//! Generated stonework: thousands of triangles, with bevels, joints and overlaps.

use glam::{DVec3, Vec2};
use warpweft_landscape::kits::{Column, Kit, Paving, Rock, Wall};
use warpweft_motion::Gait::*;
use warpweft_motion::*;

use crate::rig::*;

/// A kit whose middle is 3 m ahead.
fn site(kit: Kit) -> Collision {
    let mut world = flat();
    for (key, piece) in (0..).zip(kit.build().unwrap()) {
        let shape = CollisionMesh::from_mesh(&piece.mesh).unwrap();
        world.insert(key, &shape, MeshPlacement::at(DVec3::NEG_Z * 3.0)).unwrap();
    }
    world
}

/// Whether a body that pushes on comes to stand at a height, and never falls.
#[track_caller]
fn assert_scales(world: Collision, x: f64, height: f64) {
    let mut rig = Rig::new(world, [x, 0.0, 0.0]);
    rig.push(FORWARD);
    let arrives = (0..360).any(|_| rig.step().is_on_foot() && rig.feet().y > height);
    assert!(arrives && !rig.story().contains(&Fall), "{} {:?}", rig.feet(), rig.story());
}

#[test]
fn it_crosses_paving_without_snagging() {
    for seed in 0..12 {
        let world = site(Kit::Paving(Paving::default().with_seed(seed)));
        let mut rig = Rig::new(world, [seed as f64 * 0.23 - 1.0, 0.0, 5.0]);
        rig.push(FORWARD).run(0.2);
        let paces: Vec<_> = (0..150).map(|_| (-rig.pace().z, rig.feet().y)).collect();
        assert!(paces.iter().all(|it| it.0 > 4.5), "{seed} {paces:?}");
        assert!(paces.iter().any(|it| it.1 > 0.02), "it was on the stones");
        assert_eq!(rig.story(), [Run]);
    }
}

#[test]
fn it_runs_up_and_down_stairs_without_snagging() {
    for (rise, tread) in [(0.18, 0.28), (0.3, 0.35), (0.4, 0.45)] {
        let stair = |n: f64| Block::between([-5.0, 0.0, -30.0], [5.0, rise * n, -tread * n - 1.0]);
        let stairs: Vec<_> = (1..=10).map(|n| stair(n.into())).collect();
        let mut rig = Rig::on(build(flat(), &stairs));
        assert_near(rig.push(FORWARD).run(1.5).feet().y, rise * 10.0, 1e-3);
        assert_near(rig.feet().z, -7.2, 0.3);
        assert_eq!((rig.push(Vec2::Y).run(2.0).feet().y, rig.story()), (0.0, vec![Run]));
    }
}

#[test]
fn it_climbs_a_wall_of_blocks_to_its_top() {
    for seed in 0..12 {
        let wall = Kit::Wall(Wall::default().with_seed(seed).with_height(5.0));
        assert_scales(site(wall), seed as f64 * 0.37 - 2.0, 4.7);
    }
}

#[test]
fn it_climbs_a_column_past_its_base_and_capital() {
    for seed in 0..12 {
        let column = Kit::Column(Column::default().with_seed(seed));
        assert_scales(site(column), seed as f64 * 0.04 - 0.22, 4.7);
    }
}

#[test]
fn it_gets_over_boulders() {
    for seed in 0..12 {
        let mut rig = Rig::on(site(Kit::Rock(Rock::default().with_seed(seed))));
        assert!(rig.push(FORWARD).run(4.0).feet().z < -6.0, "{} {:?}", rig.feet(), rig.story());
    }
}

#[test]
fn a_body_inside_a_boulder_or_a_wall_gets_away() {
    let rocks = (0..12).map(|seed| Kit::Rock(Rock::default().with_seed(seed)));
    for kit in rocks.chain([Kit::Wall(Wall::default())]) {
        let mut rig = Rig::new(site(kit), [0.02, 0.0, -3.03]);
        assert!(rig.push(Vec2::Y).run(2.0).feet().z > 0.0, "{kit:?} {}", rig.feet());
    }
}

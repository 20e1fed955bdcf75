//! The ground, its quadtree, its tiles and their picture.

mod drawing;
mod editor;
mod ground;
mod quadtree;
mod tiles;

use glam::{DVec2, FloatExt, dvec2};
use proptest::test_runner::{Config, RngSeed};
use warpweft_landscape::terrain::*;

/// Rolling ground with a cliff and a path, in a ring of mountains.
fn country(middle: DVec2) -> Ground {
    let ring = |rise: [f32; 2]| Mask::around([middle]).with_rise(rise[0], rise[1]);
    let bends = [[-6.0, 30.0], [4.0, 0.0], [-3.0, -30.0], [8.0, -70.0], [-20.0, -300.0]];
    Ground::default()
        .with_feature(GroundNoise::new(1, 260.0, 14.0))
        .with_feature(Feature::Hill { at: middle, radius: 400.0, height: 25.0 })
        .with_feature(Feature::Cliff {
            from: middle + dvec2(25.0, 0.0),
            to: middle + dvec2(45.0, -120.0),
            height: 24.0,
            width: 16.0,
            depth: 90.0,
        })
        .with_feature(GroundNoise::ridged(2, 900.0, 330.0).with_mask(ring([350.0, 1200.0])))
        .with_feature(GroundNoise::ridged(3, 2600.0, 1100.0).with_mask(ring([1500.0, 4500.0])))
        .with_paths([Footpath::new(bends.map(|bend| middle + DVec2::from(bend)), 3.0)])
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Config::default() }
}

/// Each vertex of the finer of two tiles that lies on the edge between them.
fn meetings(tree: Quadtree, drawn: &[TileKey]) -> Vec<([TileKey; 2], DVec2)> {
    let mut found = Vec::new();
    for (index, &first) in drawn.iter().enumerate() {
        for &second in &drawn[..index] {
            let [a, b] = [first, second].map(|key| tree.area(key));
            if a.touches(&b) {
                let (from, to) = (a.min.max(b.min), a.max.min(b.max));
                let steps = 0..=if from == to { 0 } else { 32 };
                found.extend(
                    steps.map(|step| ([first, second], from.lerp(to, f64::from(step) / 32.0))),
                );
            }
        }
    }
    found
}

/// The height at which a tile is drawn, at a place on its edge, by the manual's formula.
fn edge_height(tree: Quadtree, key: TileKey, tile: &Tile, at: DVec2, eye: &Viewpoint) -> f64 {
    let area = tree.area(key);
    let spacing = (area.max.x - area.min.x) / 32.0;
    let cell = (at - area.min) / spacing;
    let [before, after] = [cell.floor(), cell.ceil()].map(|vertex| {
        let [own, coarse] = tile.heights()[(vertex.y * 33.0 + vertex.x) as usize].map(f64::from);
        own.lerp(coarse, tree.morph(key.level, area.min + vertex * spacing, eye))
    });
    before.lerp(after, cell.fract().max_element())
}

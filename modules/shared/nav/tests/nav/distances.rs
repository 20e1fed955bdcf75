use proptest::prelude::*;
use proptest::sample::Index;
use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::*;

use crate::{Drawn, assert_near, grids, movers, oracle, seeded};

#[test]
fn a_fill_has_each_tile_within_reach_of_its_nearest_source() {
    let (grid, mut distances) = (Drawn::new(&["A...#.+.B"]), Distances::new());
    assert!(distances.fill(&grid, PathRules::default(), [grid.at('A'), grid.at('B')], 2.0));
    let row = (0..9).map(|x| distances.get(ivec2(x, 0)).map_or(-1, |cost| cost as i32));
    assert_eq!(row.collect::<Vec<_>>(), [0, 1, 2, -1, -1, -1, 2, 1, 0]);
    assert_eq!(distances.toward_source(grid.at('+')), Some(ivec2(7, 0)));
    assert_eq!(distances.toward_source(grid.at('B')), None);
}

#[test]
fn a_source_with_a_cost_draws_from_less_far() {
    let (grid, mut distances) = (Drawn::new(&["A......B"]), Distances::new());
    let mut row = |cost, reach| {
        let sources = [(grid.at('A'), f64::NAN), (grid.at('B'), cost)];
        assert!(distances.fill(&grid, PathRules::default(), sources, reach));
        Vec::from_iter((0..8).map(|x| distances.get(ivec2(x, 0)).map_or(-1, |cost| cost as i32)))
    };
    assert_eq!(row(3.0, 99.0), [0, 1, 2, 3, 4, 5, 4, 3]);
    assert_eq!(row(50.0, 99.0), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(row(3.0, 2.0), [0, 1, 2, -1, -1, -1, -1, -1]);
}

#[test]
fn fleeing_leaves_a_dead_end_for_the_far_end_of_a_long_way() {
    let grid = Drawn::new(&["A............................Z", "#M############################"]);
    let [mut danger, mut safety] = [Distances::new(), Distances::new()];
    assert!(danger.fill(&grid, PathRules::default(), [grid.at('A')], 99.0));
    assert!(safety.fill_away_from(&grid, PathRules::default(), &danger));
    let flight = std::iter::successors(Some(grid.at('M')), |&tile| safety.toward_source(tile));
    assert_eq!(flight.last(), Some(grid.at('Z')));
}

#[test]
fn a_fill_of_an_endless_plain_stops_at_its_budget_with_the_nearest_tiles() {
    let (rules, mut distances) = (PathRules::default().with_budget(9), Distances::new());
    assert!(!distances.fill(&|_| true, rules, [IVec2::ZERO], f64::INFINITY));
    assert_eq!(distances.tiles().len(), 9);
    assert!(distances.get(IVec2::NEG_ONE).is_some() && distances.get(ivec2(2, 0)).is_none());
}

#[test]
fn the_nearest_open_tile_may_lie_beyond_the_nearest_ring() {
    let grid = |tile| [ivec2(3, 3), ivec2(-4, 0)].contains(&tile);
    assert_eq!(nearest_open(&grid, PathRules::default(), IVec2::ZERO, 9), Some(ivec2(-4, 0)));
    assert_eq!(nearest_open(&grid, PathRules::default(), IVec2::ZERO, 3), None);
    assert_eq!(nearest_open(&grid, PathRules::default(), ivec2(3, 3), 0), Some(ivec2(3, 3)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_fill_has_the_least_costs_and_leads_back_along_them(
        grid in grids(),
        mover in movers(),
        sources in prop::collection::vec(any::<Index>(), 0..4),
        reach in 0.0..30.0,
        budget in 1..99u32,
    ) {
        let sources: Vec<_> = sources.into_iter().map(|it| grid.pick(it)).collect();
        let mut expected = oracle::costs(&grid, mover, &sources);
        expected.retain(|_, cost| *cost <= reach);
        let (mut distances, rules) = (Distances::new(), mover.rules().with_budget(budget));
        let mut is_done = distances.fill(&grid, rules, sources.iter().copied(), reach);
        while !is_done {
            is_done = distances.resume(&grid);
        }
        prop_assert_eq!(distances.tiles().len(), expected.len());
        prop_assert!(distances.tiles().is_sorted_by_key(|it| it.1));
        for (&tile, &cost) in &expected {
            assert_near(distances.get(tile).unwrap(), cost);
            match distances.toward_source(tile) {
                Some(next) => {
                    assert_near(expected[&next] + oracle::step(&grid, mover, next, tile).unwrap(), cost);
                }
                None => prop_assert!(sources.contains(&tile)),
            }
        }
    }

    #[test]
    fn no_open_tile_is_nearer_than_the_nearest(
        grid in grids(),
        mover in movers(),
        (x, y, radius) in (-4..16, -4..16, 0..9u8),
    ) {
        let (from, furthest) = (ivec2(x, y), i32::from(radius).pow(2));
        let open = grid.tiles().map(|it| it.0).filter(|&it| oracle::is_passable(&grid, mover, it));
        let near = open.filter(|tile| tile.distance_squared(from) <= furthest);
        let expected = near.min_by_key(|tile| tile.distance_squared(from));
        prop_assert_eq!(nearest_open(&grid, mover.rules(), from, radius), expected);
    }
}

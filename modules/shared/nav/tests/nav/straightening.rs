use proptest::prelude::*;
use proptest::sample::Index;
use warpweft_nav::glam::{DVec2, IVec2, dvec2, ivec2};
use warpweft_nav::*;

use crate::{Drawn, assert_near, grids, movers, oracle, seeded};

fn straightened(rows: &[&str]) -> PathFinder {
    let (grid, mut search) = (Drawn::new(rows), PathFinder::new());
    assert_eq!(
        search.find(&grid, PathRules::default(), grid.at('S'), grid.at('G')),
        PathOutcome::Reached
    );
    search.straighten(&grid);
    search
}

#[test]
fn a_path_over_open_ground_becomes_one_line() {
    let search = straightened(&["S....", ".....", ".....", "....G"]);
    assert_eq!(search.path(), [ivec2(0, 0), ivec2(4, 3)]);
    assert_near(search.cost(), 5.0);
}

#[test]
fn a_path_keeps_the_corners_that_take_it_round_a_wall_or_a_marsh() {
    let around_wall = straightened(&["S.#.G", "..#..", "....."]);
    assert_eq!(around_wall.path(), [(0, 0), (1, 2), (3, 2), (4, 0)].map(IVec2::from));
    let around_marsh = straightened(&["S.9.G", "..9..", "....."]);
    assert!(around_marsh.path().len() > 2 && around_marsh.cost() < 5.7, "{around_marsh:?}");
}

#[test]
fn a_corner_is_at_the_end_of_the_wall_that_makes_it() {
    let search = straightened(&["S.........", "###.......", "..........", "#########G"]);
    assert_eq!(search.path(), [(0, 0), (3, 0), (9, 2), (9, 3)].map(IVec2::from));
}

#[test]
fn a_path_that_a_new_wall_cuts_is_left_alone() {
    let mut search = PathFinder::new();
    assert_eq!(
        search.find(&|_| true, PathRules::default(), IVec2::ZERO, ivec2(4, 0)),
        PathOutcome::Reached
    );
    search.straighten(&|tile: IVec2| tile.x != 2);
    assert_eq!((search.path().len(), search.cost()), (5, 4.0));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn straightening_never_raises_the_cost_or_clips_a_wall(
        grid in grids(),
        mover in movers(),
        ends in any::<[Index; 2]>(),
    ) {
        let (ends @ [start, end], mut search) = (ends.map(|it| grid.pick(it)), PathFinder::new());
        if search.find(&grid, mover.rules(), start, end) != PathOutcome::Reached {
            return Ok(());
        }
        let before = search.cost();
        search.straighten(&grid);
        let path = search.path();
        prop_assert_eq!([path[0], path[path.len() - 1]], ends);

        // Walks each line in small steps, feeling for walls with the body's corners.
        let half = if mover.0 == Moves::EightCuttingCorners { 0.0 } else { 0.499 };
        let corners = [DVec2::ONE, DVec2::NEG_ONE, dvec2(1.0, -1.0), dvec2(-1.0, 1.0)];
        let mut walked = 0.0;
        for leg in path.windows(2) {
            let (from, along) = (leg[0].as_dvec2(), (leg[1] - leg[0]).as_dvec2());
            let parts = 16 * (along.x.abs().max(1.0) * along.y.abs().max(1.0)) as u32;
            for part in 0..parts {
                let point = from + along * (f64::from(part) + 0.5) / f64::from(parts);
                let rate = oracle::rate(&grid, mover, point.round().as_ivec2());
                walked += rate * along.length() / f64::from(parts);
                for tile in corners.map(|corner| (point + corner * half).round().as_ivec2()) {
                    prop_assert!(ends.contains(&tile) || oracle::is_passable(&grid, mover, tile));
                }
            }
        }
        assert_near(search.cost(), walked);
        prop_assert!(search.cost() <= before);
    }
}

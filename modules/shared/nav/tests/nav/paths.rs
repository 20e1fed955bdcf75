use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use proptest::sample::Index;
use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::*;

use crate::{Drawn, assert_near, grids, movers, oracle, seeded};

/// The cost from `S` to `G`.
fn cost(rows: &[&str], rules: PathRules) -> Option<f64> {
    let (grid, mut search) = (Drawn::new(rows), PathFinder::new());
    let outcome = search.find(&grid, rules, grid.at('S'), grid.at('G'));
    (outcome == PathOutcome::Reached).then(|| search.cost())
}

fn moving(moves: Moves) -> PathRules {
    PathRules::default().with_moves(moves)
}

#[test]
fn a_diagonal_costs_the_square_root_of_two_and_four_moves_take_none() {
    let field = ["S...", "....", "...G"];
    assert_near(cost(&field, PathRules::default()).unwrap(), 1.0 + 2.0 * SQRT_2);
    assert_eq!(cost(&field, moving(Moves::Four)), Some(5.0));
}

#[test]
fn a_corner_is_cut_only_when_asked_and_a_crack_is_never_squeezed_through() {
    assert_eq!(cost(&["S#", ".G"], PathRules::default()), Some(2.0));
    assert_near(cost(&["S#", ".G"], moving(Moves::EightCuttingCorners)).unwrap(), SQRT_2);
    assert_eq!(cost(&["S#", "#G"], moving(Moves::EightCuttingCorners)), None);
}

#[test]
fn costly_ground_is_crossed_only_when_that_is_cheaper() {
    assert_eq!(cost(&["S1G", "..."], moving(Moves::Four)), Some(3.0));
    assert_eq!(cost(&["S9G", "..."], moving(Moves::Four)), Some(4.0));
}

#[test]
fn an_extra_cost_is_rounded_to_a_sixteenth_and_kept_in_its_range() {
    let cases = [(0.5, 1.5), (0.1, 1.125), (-3.0, 1.0), (f32::NAN, 1.0), (f32::INFINITY, 4096.0)];
    for (extra, expected) in cases {
        let mut search = PathFinder::new();
        let outcome =
            search.find(&|_| Footing::Costly(extra), PathRules::default(), IVec2::ZERO, IVec2::X);
        assert_eq!((outcome, search.cost()), (PathOutcome::Reached, expected));
    }
}

#[test]
fn a_wide_body_takes_the_wide_gap() {
    let rows = ["S..G.", "..#..", ".....", "....."];
    assert_eq!(cost(&rows, moving(Moves::Four)), Some(3.0));
    assert_eq!(cost(&rows, moving(Moves::Four).with_body(2, 2)), Some(7.0));
    assert_eq!(cost(&rows, moving(Moves::Four).with_body(2, 3)), None);
}

#[test]
fn a_path_ends_on_an_end_only_tile_and_does_not_pass_through_it() {
    let (grid, mut search) = (Drawn::new(&["S.+.G"]), PathFinder::new());
    assert_eq!(
        search.find(&grid, PathRules::default(), grid.at('S'), grid.at('+')),
        PathOutcome::Reached
    );
    assert_eq!(search.path(), [0, 1, 2].map(|x| ivec2(x, 0)));
    let past = search.find(&grid, PathRules::default(), grid.at('S'), grid.at('G'));
    assert_eq!((past, search.path()), (PathOutcome::Unreachable, &[][..]));
}

#[test]
fn a_walled_in_goal_is_unreachable_in_a_room_and_out_of_budget_on_an_endless_plain() {
    let (goal, rules, mut search) =
        (ivec2(9, 0), PathRules::default().with_budget(500), PathFinder::new());
    let plain = |tile: IVec2| (tile - goal).abs().max_element() != 1;
    assert_eq!(search.find(&plain, rules, IVec2::ZERO, goal), PathOutcome::OutOfBudget);
    assert_eq!(search.expanded(), 500);
    let room = |tile: IVec2| plain(tile) && tile.abs().max_element() < 20;
    assert_eq!(search.find(&room, rules, IVec2::ZERO, goal), PathOutcome::Unreachable);
    assert_eq!(search.resume(&room, goal), PathOutcome::Unreachable);
}

#[test]
fn a_blocked_goal_is_refused_without_a_search() {
    let mut search = PathFinder::new();
    let outcome =
        search.find(&|tile: IVec2| tile.x < 5, PathRules::default(), IVec2::ZERO, ivec2(5, 0));
    assert_eq!((outcome, search.expanded()), (PathOutcome::Unreachable, 0));
}

#[test]
fn resuming_with_another_goal_starts_again() {
    let (open, mut search) = (|_| true, PathFinder::new());
    let rules = PathRules::default().with_budget(3);
    assert_eq!(search.find(&open, rules, IVec2::ZERO, ivec2(90, 90)), PathOutcome::OutOfBudget);
    assert_eq!(search.resume(&open, ivec2(-2, 0)), PathOutcome::Reached);
    assert_eq!(search.cost(), 2.0);
}

#[test]
fn even_ground_is_jumped_over() {
    let hall = |tile: IVec2| (0..200).contains(&tile.x) && (0..20).contains(&tile.y);
    let walled = |tile: IVec2| hall(tile) && (tile.x != 190 || tile.y == 0);
    let costly = |tile| if walled(tile) { Footing::Costly(1.0) } else { Footing::Blocked };
    let (mut jumping, mut stepping) = (PathFinder::new(), PathFinder::new());
    let (start, goal) = (ivec2(0, 19), ivec2(199, 19));
    assert_eq!(jumping.find(&walled, PathRules::default(), start, goal), PathOutcome::Reached);
    assert_eq!(stepping.find(&costly, PathRules::default(), start, goal), PathOutcome::Reached);
    assert_near(stepping.cost(), 2.0 * jumping.cost());
    assert!(jumping.expanded() * 20 < stepping.expanded(), "{jumping:?} {stepping:?}");
}

#[test]
fn the_far_ends_of_the_numbers_overflow_nothing() {
    let (open, rules) = (|_| true, PathRules::default().with_body(3, 3).with_budget(50));
    let mut search = PathFinder::new();
    for far in [IVec2::MAX, IVec2::MIN] {
        assert_eq!(search.find(&open, rules, far, IVec2::ZERO), PathOutcome::Unreachable);
        assert_eq!(search.find(&open, rules, IVec2::ZERO, far), PathOutcome::OutOfBudget);
        let everywhere = Goal::Within(far, f32::INFINITY);
        assert_eq!(search.find(&open, rules, IVec2::ZERO, everywhere), PathOutcome::Reached);
        assert_eq!(nearest_open(&open, rules, far, 9), None);
        assert!(!line_of_sight(&open, far, IVec2::ZERO));
    }
    let edge = IVec2::splat(-(1 << 24));
    assert_eq!(search.find(&open, rules, edge, edge + ivec2(3, 0)), PathOutcome::Reached);
}

#[test]
fn nothing_allocates_once_warm() {
    let grid = Drawn::new(&["S..#....", ".#.#.33.", ".#...#..", "...#.#.G"]);
    let (start, goal, rules) = (grid.at('S'), grid.at('G'), PathRules::default());
    let (mut search, mut distances, mut view) =
        (PathFinder::new(), Distances::new(), FieldOfView::new());
    let mut work = || {
        assert_eq!(search.find(&grid, rules, start, goal), PathOutcome::Reached);
        search.straighten(&grid);
        assert!(distances.fill(&grid, rules, [start, goal], f64::INFINITY));
        view.look(&grid, start, 9.0);
        assert!(nearest_open(&grid, rules, ivec2(3, 0), 4).is_some());
    };
    work();
    assert_eq!(allocation_counter::measure(work).count_total, 0);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_path_is_legal_and_none_is_cheaper(
        grid in grids(),
        mover in movers(),
        [start, end] in any::<[Index; 2]>(),
        radius in 0.0..4.0f32,
        budget in 1..9u32,
    ) {
        let (start, end, mut search) = (grid.pick(start), grid.pick(end), PathFinder::new());
        let costs = oracle::costs(&grid, mover, &[start]);
        let (is_end, in_column) = (|tile| tile == end, |tile: IVec2| tile.x == end.x);
        let is_near = |tile: IVec2| (tile - end).as_dvec2().length() <= radius.into();
        let goals: [(Goal, &dyn Fn(IVec2) -> bool); 3] = [
            (end.into(), &is_end),
            (Goal::Within(end, radius), &is_near),
            (Goal::Where(&in_column), &in_column),
        ];
        for (goal, accepts) in goals {
            let least = costs.iter().filter(|it| accepts(*it.0)).map(|it| *it.1).reduce(f64::min);
            let outcome = search.find(&grid, mover.rules(), start, goal);
            prop_assert_eq!(outcome, least.map_or(PathOutcome::Unreachable, |_| PathOutcome::Reached));
            let path = search.path().to_vec();
            if let Some(least) = least {
                prop_assert!(path[0] == start && accepts(path[path.len() - 1]));
                let steps = path.windows(2).map(|it| oracle::step(&grid, mover, it[0], it[1]));
                assert_near(steps.sum::<Option<f64>>().unwrap(), least);
                assert_near(search.cost(), least);
                let mut between = path.iter().skip(1).rev().skip(1);
                prop_assert!(between.all(|&tile| oracle::is_passable(&grid, mover, tile)));
            }

            let mut in_parts = search.find(&grid, mover.rules().with_budget(budget), start, goal);
            while in_parts == PathOutcome::OutOfBudget {
                prop_assert_eq!(search.expanded() % u64::from(budget), 0);
                in_parts = search.resume(&grid, goal);
            }
            prop_assert_eq!((in_parts, search.path()), (outcome, &path[..]));
        }
    }
}

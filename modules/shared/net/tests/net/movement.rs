use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use warpweft_net::movement::*;
use warpweft_net::*;
use warpweft_procgen::Random;

use crate::fixtures::walk;

fn dash(x: i8, y: i8) -> MoveInput {
    MoveInput::new([x, y], 0.0, MoveInput::DASH)
}

/// Ten tiles square, with one blocked at (5, 5).
fn yard() -> Movement {
    Movement::new(WallGrid::new([10, 10], |column, row| (column, row) == (5, 5)))
}

fn after(movement: &Movement, mut mover: MoveState, inputs: &[MoveInput]) -> MoveState {
    inputs.iter().for_each(|input| movement.step(&mut mover, input));
    mover
}

#[test]
fn only_the_sign_of_an_axis_counts_and_a_diagonal_is_no_faster() {
    assert_eq!(DIAGONAL.to_string(), "0.7071067811865476");
    let start = MoveState::at([40.0, 40.0]);
    assert_eq!(after(&yard(), start, &[walk(127, 0)]).position, [41.0, 40.0]);
    let mover = after(&yard(), start, &[walk(-128, 3)]);
    let moved = DIAGONAL * 60.0 * (1.0 / 60.0);
    assert_eq!(mover.position, [40.0 - moved, 40.0 + moved]);
    assert_eq!(after(&yard(), mover, &[walk(0, 0)]).direction, [-DIAGONAL, DIAGONAL]);
}

#[test]
fn a_dash_takes_the_last_direction_for_six_steps_and_comes_again_after_thirty() {
    let (movement, mut mover) =
        (Movement::new(WallGrid::new([99, 99], |_, _| false)), MoveState::at([99.0; 2]));
    let velocities = Vec::from_iter((0..31).map(|step| {
        movement.step(&mut mover, &if step == 0 { dash(0, 0) } else { dash(0, 1) });
        mover.velocity
    }));
    assert_eq!(velocities[..6], [[180.0, 0.0]; 6]);
    assert_eq!(velocities[6..30], [[0.0, 60.0]; 24]);
    assert_eq!(velocities[30], [0.0, 180.0]);
}

#[test]
fn one_that_cannot_move_or_dash_does_not_but_ends_its_dash() {
    let start = MoveState::at([40.0, 40.0]);
    let held = MoveState { can_move: false, ..start };
    assert_eq!(after(&yard(), held, &[dash(0, 1)]), held);
    assert_eq!(
        after(&yard(), MoveState { can_dash: false, ..start }, &[dash(0, 1)]).velocity,
        [0.0, 60.0]
    );
    assert_eq!(
        after(&yard(), MoveState { dash: 2, ..held }, &[dash(0, 1); 3]).position,
        [46.0, 40.0]
    );
}

#[test]
fn a_tile_and_the_grids_edge_stop_a_mover_a_gap_short_at_any_speed() {
    for movement in [yard(), yard().with_speed(1e300)] {
        let end = |start, x, y| after(&movement, MoveState::at(start), &[walk(x, y); 200]).position;
        assert_eq!(end([40.0, 88.0], 1, 0), [(80.0 - 5.0) - 0.01, 88.0]);
        assert_eq!(end([140.0, 88.0], -1, 0), [(96.0 + 5.0) + 0.01, 88.0]);
        assert_eq!(end([88.0, 40.0], 0, 1), [88.0, (80.0 - 3.0) - 0.01]);
        assert_eq!(end([88.0, 140.0], 0, -1), [88.0, (96.0 + 3.0) + 0.01]);
        assert_eq!(end([40.0, 40.0], -1, -1), [5.0 + 0.01, 3.0 + 0.01]);
        assert_eq!(end([40.0, 40.0], 1, 0), [(160.0 - 5.0) - 0.01, 40.0]);
    }
}

#[test]
fn the_far_edge_of_the_box_counts_and_y_moves_from_the_new_x() {
    let end = |start, input| after(&yard(), MoveState::at(start), &[input]).position;
    assert_eq!(end([74.5, 77.0], walk(1, 0))[0], 75.0 - 0.01);
    assert_eq!(end([74.5, 76.9], walk(1, 0))[0], 75.5);
    assert_eq!(end([74.5, 76.9], walk(1, 1)), [74.5 + DIAGONAL, 77.0 - 0.01]);
}

#[test]
fn parameters_are_obeyed_and_survive_the_wire() {
    let movement = yard()
        .with_dash_speed(600.0)
        .with_dash_steps(2)
        .with_cooldown(3)
        .with_half_box([1.0, 2.0])
        .with_tile(4.0);
    assert_eq!(Movement::from_bytes(&movement.to_bytes()).as_ref(), Ok(&movement));
    let mover = after(&movement, MoveState::at([2.0, 22.0]), &[dash(0, 0); 2]);
    assert_eq!((mover.position[0], mover.dash, mover.cooldown), (19.0 - 0.01, 0, 2));
    assert_eq!((mover.to_bytes().len(), dash(0, 0).to_bytes()), (54, vec![0, 0, 0, 0, 1]));
}

#[test]
fn a_random_walk_never_enters_a_wall() {
    let mut random = Random::new(1);
    let grid = WallGrid::new([12, 12], |column, row| (column, row) != (6, 6) && random.chance(0.2));
    let (movement, mut mover) = (Movement::new(grid), MoveState::at([104.0; 2]));
    for _ in 0..2000 {
        let input = dash(random.within(-1..=1) as i8, random.within(-1..=1) as i8);
        for _ in 0..10 {
            movement.step(&mut mover, &input);
            for [x, y] in [[-5.0, -3.0], [5.0, -3.0], [-5.0, 3.0], [5.0, 3.0]] {
                let corner = [mover.position[0] + x, mover.position[1] + y];
                let [column, row] = corner.map(|place| (place / 16.0).floor() as i32);
                assert!(!movement.grid.is_blocked(column, row), "{mover:?}");
            }
        }
    }
}

#[test]
fn sizes_at_which_no_tile_would_stop_a_mover_are_not_read() {
    for movement in
        [yard().with_half_box([5.0, -9.0]), yard().with_tile(0.0), yard().with_tile(-16.0)]
    {
        let error = Movement::from_bytes(&movement.to_bytes()).unwrap_err();
        assert!(error.to_string().contains("size"), "{error}");
    }
}

use proptest::prelude::*;
use proptest::sample::Index;
use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::*;

use crate::{Drawn, grids, seeded};

#[test]
fn a_pillar_casts_a_shadow_and_a_room_shows_all_its_other_walls() {
    let grid = Drawn::new(&["########", "#......#", "#E.#...#", "#......#", "########"]);
    let mut view = FieldOfView::new();
    view.look(&grid, grid.at('E'), 20.0);
    let seen = grid.tiles().map(|(tile, mark)| if view.sees(tile) { mark } else { ' ' });
    // The last floor that shows behind the pillar is on a line that grazes it.
    let expected = ["########", "#.....  ", "#E.#    ", "#.....  ", "########"];
    assert_eq!(seen.collect::<String>(), expected.concat());
}

#[test]
fn a_field_is_a_disc_of_at_most_the_greatest_radius() {
    let mut view = FieldOfView::new();
    for (radius, count) in [(f32::NAN, 1), (-1.0, 1), (1.0, 5), (1.5, 9), (5.0, 81)] {
        view.look(&|_| true, ivec2(-70, 3), radius);
        assert_eq!(view.tiles().len(), count);
    }
    view.look(&|tile: IVec2| tile.y == 0, IVec2::ZERO, f32::INFINITY);
    assert!(view.sees(ivec2(1024, 0)) && !view.sees(ivec2(1025, 0)));
}

#[test]
fn a_grid_may_let_sight_cross_what_feet_cannot() {
    struct Lake;
    impl NavGrid for Lake {
        fn footing(&self, _: IVec2) -> Footing {
            Footing::Blocked
        }
        fn is_opaque(&self, tile: IVec2) -> bool {
            tile.x == 5
        }
    }
    assert!(line_of_sight(&Lake, IVec2::ZERO, ivec2(5, 2)));
    assert!(!line_of_sight(&Lake, IVec2::ZERO, ivec2(6, 2)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn sight_is_mutual_and_a_field_agrees_with_lines(
        grid in grids(),
        eye in any::<Index>(),
        radius in 0.0..20.0f32,
    ) {
        let (eye, mut view) = (grid.pick(eye), FieldOfView::new());
        view.look(&grid, eye, radius);
        for (tile, _) in grid.tiles() {
            let has_line = line_of_sight(&grid, eye, tile);
            prop_assert_eq!(has_line, line_of_sight(&grid, tile, eye));
            let is_near = tile.distance_squared(eye) as f32 <= radius * radius;
            if has_line || !grid.is_opaque(tile) {
                prop_assert_eq!(view.sees(tile), has_line && is_near, "{}", tile);
            }
            let listed = view.tiles().iter().filter(|&&it| it == tile).count();
            prop_assert_eq!(listed, usize::from(view.sees(tile)));
        }
    }
}

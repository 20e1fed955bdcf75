//! Where cells are.

use crate::*;

pub(crate) fn orientations() -> Vec<Orientation> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let staggered = staggers.map(|stagger| {
        [Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side: 8 }]
    });
    let oblique = Orientation::Oblique { skew: ivec2(6, -3) };
    [&[Orientation::Orthogonal, Orientation::Isometric, oblique], staggered.as_flattened()].concat()
}

#[test]
fn the_points_around_a_cells_middle_are_in_that_cell_in_every_orientation() {
    for orientation in orientations() {
        let layout = Layout::new(uvec2(5, 7), uvec2(32, 16)).with_orientation(orientation);
        for cell in (0..81).map(|at| ivec2(at % 9, at / 9) - 4) {
            for away in
                [Vec2::ZERO, vec2(12.0, 0.0), vec2(-12.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, -3.0)]
            {
                assert_eq!(
                    layout.cell_at(layout.cell_center(cell) + away),
                    cell,
                    "{orientation:?}"
                );
            }
        }
    }
}

#[test]
fn a_grids_area_is_that_of_tileds_export() {
    let hexagonal = Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 8 };
    for (orientation, width, height) in [
        (Orientation::Orthogonal, 128.0, 48.0),
        (Orientation::Isometric, 112.0, 56.0),
        (Orientation::Staggered(Stagger::EvenRows), 144.0, 32.0),
        (hexagonal, 92.0, 56.0),
        (Orientation::Oblique { skew: ivec2(4, 2) }, 140.0, 56.0),
    ] {
        let layout = Layout::new(uvec2(4, 3), uvec2(32, 16)).with_orientation(orientation);
        assert_eq!(layout.area(), area(0.0, 0.0, width, height), "{orientation:?}");
    }
}

#[test]
fn cells_are_kept_anywhere_and_a_row_can_cross_chunks() {
    let mut cells = Cells::default();
    cells.set_row(ivec2(-2, -1), &[1, 2, 0, 4]);
    cells.set(IVec2::MAX, 5);
    assert_eq!([-2, -1, 0, 1, 2].map(|x| cells.get(ivec2(x, -1))), [1, 2, 0, 4, 0]);
    assert_eq!(cells.bounds(), Some([ivec2(-2, -1), IVec2::MAX]));
}

#[test]
fn an_export_of_cells_with_odd_lengths_is_rounded_down_as_in_tiled() {
    let hexagonal = |stagger| Orientation::Hexagonal { stagger, side: 15 };
    for (orientation, size, cell_size, width, height) in [
        (Orientation::Isometric, [7, 6], [31, 16], 201.0, 104.0),
        (Orientation::Isometric, [6, 7], [31, 15], 201.0, 97.0),
        (hexagonal(Stagger::EvenRows), [7, 6], [32, 28], 240.0, 132.0),
        (hexagonal(Stagger::OddColumns), [7, 6], [33, 29], 169.0, 182.0),
    ] {
        let layout = Layout::new(size.into(), cell_size.into()).with_orientation(orientation);
        assert_eq!(Map::new(layout).export_area(), area(0.0, 0.0, width, height), "{layout:?}");
    }
}

//! The public API, a module a topic.

#[cfg(feature = "agents")]
mod agents;
mod distances;
mod oracle;
mod paths;
mod roguelike;
mod sight;
mod straightening;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::{Footing, Moves, NavGrid, PathRules};

/// A grid as text: `#` is blocked, `+` is end-only, and a digit is an extra cost.
#[derive(Clone, PartialEq)]
#[cfg_attr(
    feature = "agents",
    derive(warpweft_ecs::Resource, serde::Serialize, serde::Deserialize)
)]
struct Drawn(Vec<String>);

impl Drawn {
    fn new(rows: &[&str]) -> Self {
        Self(rows.iter().map(|&row| row.into()).collect())
    }

    fn tiles(&self) -> impl Iterator<Item = (IVec2, char)> {
        (0..).zip(&self.0).flat_map(|(y, row)| (0..).map(move |x| ivec2(x, y)).zip(row.chars()))
    }

    fn at(&self, mark: char) -> IVec2 {
        self.tiles().find(|tile| tile.1 == mark).unwrap().0
    }

    fn pick(&self, index: prop::sample::Index) -> IVec2 {
        self.tiles().nth(index.index(self.tiles().count())).unwrap().0
    }
}

impl NavGrid for Drawn {
    fn footing(&self, tile: IVec2) -> Footing {
        match self.0.get(tile.y as usize).and_then(|row| row.as_bytes().get(tile.x as usize)) {
            None | Some(b'#') => Footing::Blocked,
            Some(b'+') => Footing::EndOnly,
            Some(digit @ b'0'..=b'9') => Footing::Costly((digit - b'0').into()),
            Some(_) => Footing::Open,
        }
    }
}

impl std::fmt::Debug for Drawn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\n{}\n", self.0.join("\n"))
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// From nearly empty to crowded, and some wider than a jump.
fn grids() -> impl Strategy<Value = Drawn> {
    let size = prop_oneof![4 => (1..14usize, 1..14usize), 1 => (30..75usize, 2..6usize)];
    let marks = prop::sample::select(vec!["#", "#", "##+", "###+139"]);
    (size, marks, 0..45u8).prop_flat_map(|((width, height), marks, share)| {
        prop::collection::vec(0..100u8, width * height).prop_map(move |rolls| {
            let mark = |&roll: &u8| match roll < share {
                true => char::from(marks.as_bytes()[usize::from(roll) % marks.len()]),
                false => '.',
            };
            Drawn(rolls.chunks(width).map(|row| row.iter().map(mark).collect()).collect())
        })
    })
}

/// Moves and a body, which the tests' own search has to know too.
#[derive(Clone, Copy, Debug)]
struct Mover(Moves, [u8; 2]);

impl Mover {
    fn rules(self) -> PathRules {
        PathRules::default().with_moves(self.0).with_body(self.1[0], self.1[1])
    }
}

fn movers() -> impl Strategy<Value = Mover> {
    let moves = prop::sample::select(vec![Moves::Four, Moves::Eight, Moves::EightCuttingCorners]);
    let bodies = prop::sample::select(vec![[1, 1], [1, 1], [1, 1], [2, 2], [1, 2]]);
    (moves, bodies).prop_map(|(moves, body)| Mover(moves, body))
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

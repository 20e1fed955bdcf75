use std::cell::RefCell;

use warpweft_runtime::PureJob;

use super::*;

thread_local! {
    /// The ground that has been painted, in order. The tests' jobs run on the tests' threads.
    static PAINTED: RefCell<Vec<u32>> = RefCell::default();
}

/// The ground of a map, which is as wide as its number.
#[derive(Serialize, Deserialize)]
struct Ground(u32);

impl PureJob for Ground {
    type Output = Result<Image, LoadError>;

    fn run(self) -> Self::Output {
        PAINTED.with_borrow_mut(|painted| painted.push(self.0));
        Image::from_fn(self.0, 1, |_, _| [255; 4])
    }
}

fn start() -> (Game, Prepainter<Ground>) {
    (Game::new(), Prepainter::new(|ground: &Ground| format!("ground {}", ground.0)))
}

#[test]
fn neighbors_are_painted_ahead_once_and_nobody_waits_for_them() {
    let (mut game, mut painter) = start();
    painter.prepare(game.assets(), [1, 2, 2].map(Ground));
    assert!(PAINTED.take().is_empty() && game.assets().progress().is_done());
    game.run(20);
    assert_eq!(PAINTED.take(), [1, 2]);

    let ground = painter.get(game.assets(), Ground(2)).unwrap();
    assert_eq!(game.assets().get(&ground).unwrap().size(), [2, 1]);
    painter.prepare(game.assets(), [2, 3].map(Ground));
    game.run(1);
    assert_eq!(PAINTED.take(), [3]);
}

#[test]
fn the_others_are_freed_unless_they_are_in_use_and_are_not_painted_if_they_have_not_been() {
    let (mut game, mut painter) = start();
    let [left, shown] = [1, 2].map(|map| painter.get(game.assets(), Ground(map)).unwrap());
    let revisions = [&left, &shown].map(|ground| game.assets().revision(ground).unwrap());
    drop(left);
    game.run(20);
    assert!(game.assets().is_current(revisions[0]));

    painter.prepare(game.assets(), [Ground(3)]);
    painter.prepare(game.assets(), [Ground(4)]);
    game.run(8);
    assert_eq!(revisions.map(|revision| game.assets().is_current(revision)), [false, true]);
    assert_eq!(PAINTED.take(), [1, 2, 4]);
}

#[test]
fn one_that_is_not_ready_is_painted_by_the_caller_and_the_late_copy_is_discarded() {
    let (mut game, mut painter) = start();
    painter.prepare(game.assets(), [Ground(5)]);
    game.engine.services().get::<Jobs>().unwrap().wait();
    let ground = painter.get(game.assets(), Ground(5)).unwrap();
    let revision = game.assets().revision(&ground).unwrap();
    game.run(3);
    assert!(game.assets().is_current(revision));
    assert_eq!(PAINTED.take(), [5, 5]);
}

#[test]
fn a_painting_that_fails_is_named() {
    let (mut game, mut painter) = start();
    painter.prepare(game.assets(), [Ground(0)]);
    game.run(1);
    let error = painter.get(game.assets(), Ground(0)).unwrap_err();
    assert_eq!((error.path.as_str(), game.reports()), ("ground 0", vec![(error.to_string(), 1)]));
}

#[test]
fn a_painting_that_failed_is_not_tried_in_every_frame_or_looked_for_as_a_file() {
    let (mut game, mut painter) = start();
    for _ in 0..4 {
        painter.prepare(game.assets(), [Ground(0)]);
        game.run(1);
    }
    game.assets().retry_all();
    game.run(4);
    assert_eq!((PAINTED.take(), game.reports().len()), (vec![0], 1));
}

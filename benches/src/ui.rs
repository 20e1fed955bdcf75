//! Whole frames of an engine that shows a list in a window, with no GPU. They have no peer.

use warpweft_ecs::{Entity, Resource};
use warpweft_runtime::Engine;
use warpweft_stage::Camera;
use warpweft_ui::{Item, Items, Scroll, Ui, UiModule, list, resource, window};

use crate::effects::{FRAME, drawn, start};
use crate::harness::Contender;

/// How many rows the list has. Twelve are in view.
pub const ROWS: [usize; 2] = [100, 100_000];

/// How far a scrolling list goes in a frame, in pixels: over two of its rows.
const STRIDE: f64 = 97.0;
const ROW_HEIGHT: f64 = 40.0;
const IN_VIEW: usize = 12;

#[derive(Resource)]
struct Ledger(Vec<usize>);

/// A run is one frame in which nothing changes. The checksum is the number of instances drawn.
///
/// # Panics
/// If the engine does not start.
pub fn still_list(rows: usize) -> Contender {
    Contender::new(open(rows).0, |engine| engine.frame(FRAME), drawn)
}

/// A run is one frame in which new rows come into view. The list is passed through from end to end,
/// over and over. The checksum is the number of instances drawn.
///
/// # Panics
/// If the engine does not start.
pub fn scrolling_list(rows: usize) -> Contender {
    let ((engine, list), reach) = (open(rows), (rows - IN_VIEW) as f64 * ROW_HEIGHT);
    let run = move |engine: &mut Engine| {
        let scroll = engine.world_mut().expect("it has a scene").get_mut::<Scroll>(list);
        let scroll = scroll.expect("a list has one");
        scroll.offset = (scroll.offset + STRIDE) % reach;
        engine.frame(FRAME);
    };
    Contender::new(engine, run, drawn)
}

/// Numbers have six digits, so that a row is the same work in a list of any length.
fn open(rows: usize) -> (Engine, Entity) {
    let mut engine = start(Camera::default(), UiModule::default());
    let world = engine.world_mut().expect("it has a scene");
    world.insert_resource(Ledger((0..rows).collect()));
    let items = Items::bound(resource::<Ledger>().field(|it| &it.0), |row, item: &mut Item| {
        item.words.set(format_args!("Entry {row:06} of the ledger"));
        item.detail.set(format_args!("{:03}", row * 7 % 1000));
    });
    window("Ledger", list(items).rows(IN_VIEW)).width(480.0).spawn(world);
    engine.frame(FRAME);
    let list = engine.world().ok().and_then(|world| world.resource::<Ui>().ok()?.focused());
    (engine, list.expect("the list has the focus"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_list_draws_as_much_as_a_short_one() {
        for contender in [super::still_list, super::scrolling_list] {
            let [short, long] = super::ROWS.map(contender).map(|mut it| {
                it.time(3);
                it.checksum()
            });
            assert!(short == long && short > 250, "{short} and {long}");
        }
    }
}

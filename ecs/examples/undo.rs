//! Undo and redo, as a list of checkpoints.

use warpweft_ecs::Error;
use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Label(&'static str);

/// The world after each edit, and which of them it is at.
struct History {
    states: Vec<Checkpoint>,
    at: usize,
}

impl History {
    fn new(world: &mut World) -> Result<Self, Error> {
        Ok(Self { states: vec![world.checkpoint()?], at: 0 })
    }

    /// Records an edit, in place of any that were undone.
    fn record(&mut self, world: &mut World) -> Result<(), Error> {
        let state = world.checkpoint()?;
        self.at += 1;
        self.states.truncate(self.at);
        self.states.push(state);
        Ok(())
    }

    /// Goes back or forward by some edits, as far as there are any.
    fn travel(&mut self, edits: isize, world: &mut World) -> Result<(), Error> {
        self.at = self.at.saturating_add_signed(edits).min(self.states.len() - 1);
        world.restore(&self.states[self.at]).map(drop)
    }
}

fn show(action: &str, world: &World) {
    let labels: Vec<_> = world.query::<&Label>().iter().map(|label| label.0).collect();
    println!("{action:>6}: {labels:?}");
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let mut history = History::new(&mut world)?;

    let table = world.spawn(Label("table"));
    let vase = world.spawn((Label("vase"), ChildOf(table)));
    history.record(&mut world)?;
    show("place", &world);

    world.despawn(table)?;
    history.record(&mut world)?;
    show("delete", &world);

    history.travel(-1, &mut world)?;
    show("undo", &world);
    // The handles from before the deletion are good again.
    assert_eq!(world.get::<Children>(table)?[..], [vase]);

    history.travel(1, &mut world)?;
    show("redo", &world);
    Ok(())
}

//! Observers, described as data.

use arbitrary::{Arbitrary, Result, Unstructured};
use warpweft_ecs::Entity;

use super::{Action, Cast, Change, Command, Edit, Ending};
use crate::catalog::WatchedId;

/// How many times observers respond in one operation. After that they only listen, so that one which
/// sets itself off comes to an end.
pub(crate) const RESPONSES: usize = 12;

/// The author of the values that observers write.
const AUTHOR: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Observer {
    pub(crate) topic: Topic,
    pub(crate) once: bool,
    response: Response,
    pub(crate) ending: Ending,
}

impl Arbitrary<'_> for Observer {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let topic = match u.int_in_range(0..=7u8)? {
            0..7 => Topic::Component(u.arbitrary()?, u.arbitrary()?),
            _ => Topic::Knock,
        };
        let response = match u.int_in_range(0..=7u8)? {
            0 => Response::None,
            1..4 => Response::Own(u.arbitrary()?),
            4..7 => Response::Edit(u.arbitrary()?),
            _ => Response::Edit(Edit::Bulk(super::Bulk::Off(u.arbitrary()?))),
        };
        Ok(Self { topic, once: u.ratio(1, 4u8)?, response, ending: u.arbitrary()? })
    }
}

impl Observer {
    /// What it does on the world when it hears an event, which may be about an entity.
    pub(crate) fn commands(&self, entity: Option<Entity>, cast: &Cast) -> Vec<Command> {
        match (self.response, entity) {
            (Response::Own(change), Some(entity)) => {
                vec![cast.command(Action::Change(entity, change), AUTHOR, 0)]
            }
            (Response::Edit(edit), _) => cast.commands(edit, AUTHOR).into_iter().take(3).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Topic {
    Component(Passage, WatchedId),
    Knock,
}

#[derive(Clone, Copy, Debug, PartialEq, Arbitrary)]
pub(crate) enum Passage {
    Add,
    Replace,
    Remove,
}

#[derive(Clone, Copy, Debug)]
enum Response {
    None,
    /// A change to the entity that the event is about.
    Own(Change),
    /// The first few commands of any edit.
    Edit(Edit),
}

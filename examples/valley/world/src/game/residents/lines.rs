//! What the residents say.

use crate::events::{Person, Quest};

impl Person {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Keeper => "The Keeper",
            Self::Fisher => "The Fisher",
        }
    }

    /// The one that is on their mind.
    pub(crate) fn quest(self) -> Quest {
        match self {
            Self::Keeper => Quest::Lights,
            Self::Fisher => Quest::Bait,
        }
    }

    /// Pages of markup, at a step of that quest.
    pub(crate) fn lines(self, step: usize) -> &'static [&'static str] {
        match (self, step) {
            (Self::Keeper, 0) => &[
                "Oh good, someone with knees. My [color=accent]three beacons[/color] have gone out.",
                "Light them, gather a little kindling, and shoo two slimes off my path, would you?",
            ],
            (Self::Keeper, 1) => {
                &["The arcade, the tower, and the rock in the lake. I shall supervise."]
            }
            (Self::Keeper, 2) => &[
                "All three! And look east: [color=accent]the Far Light[/color] is answering.",
                "It is a fortnight's walk, or a moment by your map. Do wave when you get there.",
            ],
            (Self::Keeper, _) => {
                &["I count them every evening. It never takes long, and I like the result."]
            }
            (Self::Fisher, 0) => &[
                "The fish have seen every worm I own. They want novelty.",
                "Gather [color=accent]eight things[/color], and let me have a look. Any eight.",
            ],
            (Self::Fisher, 1) => &["No hurry. Hurrying is the opposite of fishing."],
            (Self::Fisher, 2) => &["Marvellous. No, keep them. I shall describe them to the fish."],
            (Self::Fisher, _) => &["Nothing yet. But they are listening."],
        }
    }
}

//! A resource of each coverage.

use std::any::type_name;

use arbitrary::Arbitrary;
use warpweft_ecs::{Codecs, Resource, SnapshotError, World};

use super::codecs::written_as;
use crate::ledger::{Holder, Ledger, Token};

macro_rules! resources {
    ($($Name:ident $coverage:ident),*) => {
        $(#[derive(Resource, Clone)]
        #[resource($coverage)]
        struct $Name(u32, #[inspect(skip)] Token);)*

        #[derive(Clone, Copy, Debug, Arbitrary)]
        pub(crate) enum ResourceId {
            $($Name),*
        }

        impl ResourceId {
            pub(crate) fn name(self) -> &'static str {
                [$(type_name::<$Name>()),*][self as usize]
            }

            /// Inserts it with a value, or removes it.
            pub(crate) fn set(self, world: &mut World, value: Option<u32>, ledger: &Ledger) {
                match (self, value) {
                    $((Self::$Name, Some(value)) => {
                        world.insert_resource($Name(value, ledger.issue(Holder::Other)));
                    }
                    (Self::$Name, None) => _ = world.remove_resource::<$Name>(),)*
                }
            }

            pub(crate) fn read_all(world: &World) -> Resources {
                [$(world.resource().ok().map(|$Name(value, token)| {
                    token.assert_undropped();
                    *value
                })),*]
            }
        }
    };
}
resources!(Covered covered, Cosmetic cosmetic, LeftOut left_out);

written_as!(Covered, |resource: &Covered| resource.0);
written_as!(Cosmetic, |resource: &Cosmetic| resource.0);

impl ResourceId {
    pub(super) fn add_codecs(codecs: &mut Codecs, ledger: &Ledger) -> Result<(), SnapshotError> {
        let [first, second] = [ledger; 2].map(Ledger::clone);
        codecs
            .resource("covered", 1)?
            .migrate(1, move |it| Covered(it, first.issue(Holder::Other)));
        codecs
            .resource("cosmetic", 1)?
            .migrate(1, move |it| Cosmetic(it, second.issue(Holder::Other)));
        Ok(())
    }
}

/// The value of each that is present.
pub(crate) type Resources = [Option<u32>; 3];

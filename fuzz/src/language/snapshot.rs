//! What a snapshot holds, and in which form.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::Targets;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Export {
    /// Some entities, or else the whole world.
    pub(crate) only: Option<Targets>,
    /// Whether it has resources, as a whole world always does.
    pub(crate) resources: bool,
    /// Whether some kinds of component have no codec.
    pub(crate) lossy: bool,
    /// Whether it is JSON.
    pub(crate) text: bool,
}

impl Arbitrary<'_> for Export {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let only: Option<Targets> = u.arbitrary()?;
        Ok(Self {
            only,
            resources: u.ratio(1, 3u8)? || only.is_none(),
            lossy: u.ratio(1, 3u8)?,
            text: u.ratio(1, 4u8)?,
        })
    }
}

//! The readers of editors' files, and of saves. An input is a file's bytes, so real files are seeds.
//!
//! No reader may panic, and whatever one accepts must be safe to use. Each function gives whether
//! its input was accepted in some role.

mod catalogues;
mod maps;
mod saves;
mod sounds;
mod sprites;

use warpweft_assets::{AssetFile, LoadError, read_with};

pub use catalogues::catalogues;
pub use maps::{ldtk, tiled};
pub use saves::saves;
pub use sounds::wav;
pub use sprites::{aseprite, atlas};

/// Reads `document`. Each file that it names is `input`, which so names itself in turn, unless
/// it is among `known`.
fn read<T>(
    loader: impl Fn(&AssetFile) -> Result<T, LoadError>,
    [document, input]: [&[u8]; 2],
    options: &str,
    known: &[(&str, &[u8])],
) -> Option<T> {
    let fetch = |path: &str| {
        let known = known.iter().find(|(name, _)| *name == path).map(|(_, bytes)| *bytes);
        Ok(known.unwrap_or(if path == "document" { document } else { input }).to_vec())
    };
    let outcome = read_with(loader, &format!("document?{options}"), fetch);
    outcome.inspect_err(|error| assert_ne!(error.cause, LoadError::NotYet)).ok()
}

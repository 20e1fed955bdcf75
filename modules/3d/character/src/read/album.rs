//! A model's images, each decoded once.

use std::collections::BTreeMap;

use warpweft_assets::{Image, LoadError};

use super::Limit;

const PIXELS: Limit = Limit(1 << 27, "pixels in its textures");

#[derive(Default)]
pub(super) struct Album {
    pub(super) images: Vec<Image>,
    pub(super) warnings: Vec<String>,
    /// By name. One that could not be read is `None`.
    known: BTreeMap<String, Option<usize>>,
    pixels: usize,
}

impl Album {
    /// The index of an image, which is made on its first use. If that fails there is a warning.
    pub(super) fn find(
        &mut self,
        name: &str,
        make: impl FnOnce() -> Result<Image, LoadError>,
    ) -> Result<Option<usize>, LoadError> {
        if let Some(&known) = self.known.get(name) {
            return Ok(known);
        }
        let index = match make() {
            Ok(image) => {
                self.pixels += image.pixels().len();
                PIXELS.check(self.pixels)?;
                self.images.push(image);
                Some(self.images.len() - 1)
            }
            Err(LoadError::NotYet) => return Err(LoadError::NotYet),
            Err(error) => {
                let cause = if let LoadError::Needs { cause, .. } = error { *cause } else { error };
                // The name is from the model's folder, and not from the root that the cause speaks of.
                let cause = match cause {
                    LoadError::NotFound(_) => LoadError::NotFound("the model's folder".into()),
                    cause => cause,
                };
                self.warnings.push(format!("the texture `{name}` cannot be read: {cause}"));
                None
            }
        };
        self.known.insert(name.into(), index);
        Ok(index)
    }

    /// As [`find`](Self::find), with magenta checks for one that fails.
    pub(super) fn find_or_checks(
        &mut self,
        name: &str,
        make: impl FnOnce() -> Result<Image, LoadError>,
    ) -> Result<Option<usize>, LoadError> {
        let check =
            |x: u32, y: u32| [[255, 0, 255, 255], [40, 0, 40, 255]][((x ^ y) >> 3 & 1) as usize];
        match self.find(name, make)? {
            // No file's name holds a `?`.
            None => self.find("?checks", || Image::from_fn(64, 64, check)),
            found => Ok(found),
        }
    }
}

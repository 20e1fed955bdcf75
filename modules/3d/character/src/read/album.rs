//! A model's images, each decoded once.

use std::borrow::Cow;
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
    /// The index of an image, which is decoded on its first use. If that fails there is a warning.
    pub(super) fn find<'a>(
        &mut self,
        name: &str,
        fetch: impl FnOnce() -> Result<Cow<'a, [u8]>, LoadError>,
    ) -> Result<Option<usize>, LoadError> {
        if let Some(&known) = self.known.get(name) {
            return Ok(known);
        }
        let measured = fetch().and_then(|file| Ok((Image::measure(&file)?, file)));
        // One that proves to be damaged may take as long to decode as one that is whole.
        if let Ok(([width, height], _)) = measured {
            self.pixels += width as usize * height as usize;
            PIXELS.check(self.pixels)?;
        }
        match measured.and_then(|(_, file)| Image::decode(&file)) {
            Ok(image) => Ok(self.keep(name, Some(image))),
            Err(LoadError::NotYet) => Err(LoadError::NotYet),
            Err(error) => {
                let cause = if let LoadError::Needs { cause, .. } = error { *cause } else { error };
                // The name is from the model's folder, and not from the root that the cause speaks of.
                let cause = match cause {
                    LoadError::NotFound(_) => LoadError::NotFound("the model's folder".into()),
                    cause => cause,
                };
                self.warnings.push(format!("the texture `{name}` cannot be read: {cause}"));
                Ok(self.keep(name, None))
            }
        }
    }

    /// As [`find`](Self::find), with magenta checks for one that fails.
    pub(super) fn find_or_checks<'a>(
        &mut self,
        name: &str,
        fetch: impl FnOnce() -> Result<Cow<'a, [u8]>, LoadError>,
    ) -> Result<Option<usize>, LoadError> {
        let check =
            |x: u32, y: u32| [[255, 0, 255, 255], [40, 0, 40, 255]][((x ^ y) >> 3 & 1) as usize];
        match self.find(name, fetch)? {
            None => self.paint("checks", || Image::from_fn(64, 64, check)),
            found => Ok(found),
        }
    }

    /// The index of a small image that is in no file, and is made on its first use.
    pub(super) fn paint(
        &mut self,
        name: &str,
        make: impl FnOnce() -> Result<Image, LoadError>,
    ) -> Result<Option<usize>, LoadError> {
        // No file's name holds a `?`.
        let name = format!("?{name}");
        match self.known.get(&name) {
            Some(&known) => Ok(known),
            None => Ok(self.keep(&name, Some(make()?))),
        }
    }

    fn keep(&mut self, name: &str, image: Option<Image>) -> Option<usize> {
        let index = image.is_some().then_some(self.images.len());
        self.images.extend(image);
        self.known.insert(name.into(), index);
        index
    }
}

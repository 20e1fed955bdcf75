//! What the parts of one load share.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::Arc;

use glam::UVec2;
use warpweft_assets::{AssetFile, Handle, Image, LoadError};

use super::Source;
use super::budget::Budget;
use crate::{Picture, Value};

/// One run of a loader. Files are named as the loader's own file would name them.
pub(super) struct Session<'a> {
    file: &'a AssetFile,
    pub(super) budget: Budget,
    is_waiting: Cell<bool>,
    embedded_images: Cell<u32>,
}

impl<'a> Session<'a> {
    pub(super) fn new(file: &'a AssetFile) -> Self {
        let (budget, is_waiting, embedded_images) = Default::default();
        Self { file, budget, is_waiting, embedded_images }
    }

    /// Whether a file is on its way, so that this run's result will be dropped. The run goes on only
    /// to ask for the others, so that they all arrive together.
    pub(super) fn is_waiting(&self) -> bool {
        self.is_waiting.get()
    }

    /// A file's bytes, unless it is on its way.
    pub(super) fn fetch(&self, name: &str) -> Result<Option<&'a [u8]>, LoadError> {
        match self.file.read(name) {
            Err(LoadError::NotYet) => {
                self.is_waiting.set(true);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// A file's text, unless it is on its way.
    pub(super) fn open(&self, name: &str) -> Result<Option<Source<'a>>, LoadError> {
        let Some(bytes) = self.fetch(name)? else { return Ok(None) };
        self.budget.text(bytes.len())?;
        Source::new(name.into(), Some(self.path_of(name)), bytes).map(Some)
    }

    pub(super) fn warn(&self, warning: impl Display) {
        self.file.warn(warning);
    }

    /// The path of the loader's own file.
    pub(super) fn path(&self) -> &str {
        self.file.path()
    }

    /// A file's path from the assets folder.
    pub(super) fn path_of(&self, name: &str) -> String {
        AssetFile::named_in(self.path(), name)
    }

    /// A property that names a file.
    pub(super) fn file_value(&self, name: &str) -> Result<Value, LoadError> {
        let path = self.path_of(name);
        self.budget.memory(path.len()).map(|()| Value::File(path))
    }

    pub(super) fn picture(&self, name: &str, size: UVec2) -> Result<Picture, LoadError> {
        let image: Handle<Image> = self.file.load(name);
        self.budget.memory(image.path().len())?;
        Ok(Picture::new(image, size))
    }

    /// An image that a document holds, under a name of its own.
    pub(super) fn embed(&self, image: Image) -> Result<Picture, LoadError> {
        self.budget.memory(image.bytes().len())?;
        self.embedded_images.update(|count| count + 1);
        let (path, options) = (self.path(), self.file.options());
        let name = format!("{path}?{options}#{}", self.embedded_images.get());
        let picture = Picture::new(Handle::new(&name), image.size().into());
        Ok(Picture { embedded: Some(Arc::new(image)), ..picture })
    }
}

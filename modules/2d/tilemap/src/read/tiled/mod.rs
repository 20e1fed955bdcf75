//! Tiled's maps, tilesets, templates and worlds, in XML and in JSON.

mod data;
mod image;
mod layer;
mod map;
mod object;
mod pattern;
mod properties;
mod tileset;
mod wang;
mod world;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use warpweft_assets::LoadError;

use super::{FileKind, Record, Session};
use crate::Tileset;
use object::Template;

/// It keeps the tilesets and templates that it has read, by their files.
pub(super) struct Reader<'a> {
    session: &'a Session<'a>,
    tilesets: BTreeMap<String, Arc<Tileset>>,
    templates: BTreeMap<String, Rc<Template>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(session: &'a Session<'a>) -> Self {
        Self { session, tilesets: BTreeMap::new(), templates: BTreeMap::new() }
    }

    /// Reads another file, unless it is on its way.
    fn linked<T>(
        &mut self,
        name: &str,
        kind: FileKind,
        read: impl FnOnce(&mut Self, &Record) -> Result<T, LoadError>,
    ) -> Result<Option<T>, LoadError> {
        let Some(source) = self.session.open(name)? else { return Ok(None) };
        let root = source.root()?;
        FileKind::of_root(&root)?.expect(kind, &root)?;
        self.session.budget.nested(|| read(self, &root)).map(Some)
    }
}

/// Tiled 1.9 alone writes `class` for a tile's or an object's `type`.
fn class_or_type(record: &Record) -> Result<Option<String>, LoadError> {
    let both = [record.opt::<String>("type")?, record.opt("class")?];
    Ok(both.into_iter().flatten().find(|class| !class.is_empty()))
}

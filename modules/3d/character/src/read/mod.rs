//! From bytes to a [`Model`].

mod album;
mod gltf;
mod pmx;

use warpweft_assets::{AssetFile, LoadError};

use crate::Model;

/// Gives the bytes of a file that the model names.
type Fetch<'a> = &'a dyn Fn(&str) -> Result<&'a [u8], LoadError>;

/// How many of something a model may have.
#[derive(Clone, Copy)]
struct Limit(usize, &'static str);

const VERTICES: Limit = Limit(1 << 21, "vertices");
const TRIANGLES: Limit = Limit(1 << 22, "triangles");
const MATERIALS: Limit = Limit(1 << 12, "materials");
const IMAGES: Limit = Limit(1 << 10, "textures");
const BONES: Limit = Limit(1 << 14, "bones");
const MORPHS: Limit = Limit(1 << 13, "morphs");
const MORPH_OFFSETS: Limit = Limit(1 << 21, "entries in its morphs");

impl Limit {
    fn check(self, found: usize) -> Result<(), LoadError> {
        LoadError::check(found as u64, self.0 as u64, self.1)
    }
}

impl Model {
    /// Whether bytes start as a PMX or a `.glb` file does. A `.gltf` file is JSON, and has no such mark.
    pub fn recognizes(bytes: &[u8]) -> bool {
        bytes.starts_with(pmx::MARK) || bytes.starts_with(gltf::MARK)
    }

    /// Reads a PMX, `.glb` or `.gltf` file, whichever its contents are, with the files that it names.
    /// This is the loader that [`CharacterModule`](crate::CharacterModule) adds.
    ///
    /// # Errors
    /// If it or one of its buffers is damaged, missing or past a limit. A texture that cannot be read is
    /// one of the [`warnings`](Self::warnings).
    pub fn read(file: &AssetFile) -> Result<Self, LoadError> {
        Self::parse(file.path(), file.bytes(), &|name| file.read(name))
    }

    /// Reads a file that is in memory, and needs no other.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::parse("a model in memory", bytes, &|name| {
            let cause =
                LoadError::invalid("a model in memory has no folder; load it through `Assets`");
            Err(LoadError::Needs { path: name.into(), cause: cause.into() })
        })
    }

    fn parse<'a>(path: &str, bytes: &'a [u8], fetch: Fetch<'a>) -> Result<Self, LoadError> {
        let model = if bytes.starts_with(pmx::MARK) {
            pmx::read(bytes, fetch)?.finished()
        } else if bytes.starts_with(gltf::MARK) || bytes.iter().take(64).any(|&it| it == b'{') {
            gltf::read(bytes, fetch)?
        } else {
            return Err(LoadError::invalid("it is not a PMX or a glTF file; export it as one"));
        };
        model.warnings.iter().for_each(|warning| log::warn!("{path}: {warning}"));
        Ok(model)
    }
}

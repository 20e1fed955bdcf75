//! A JSON atlas, and the packs that it links to.

use std::collections::BTreeSet;

use warpweft_assets::{AssetFile, LoadError};

use super::Import;
use super::json::{Animation, Entries, Frame, Meta, Number, Pack};
use crate::SpriteAtlas;

const MOST_BYTES: u64 = 16 << 20;
const MOST_PACKS: u64 = 256;
const MOST_SHEETS: u64 = 256;
/// The loader runs again for each link in a chain.
const MOST_LINKS: u64 = 32;

pub(super) fn read(file: &AssetFile) -> Result<SpriteAtlas, LoadError> {
    let own_name = file.path().rsplit('/').next().unwrap_or_default();
    let mut reader =
        Reader { file, import: Import::default(), met: BTreeSet::new(), bytes: 0, sheets: 0 };
    reader.is_new(own_name);
    let mut linked = reader.pack(own_name, file.bytes())?;
    for links in 1.. {
        if linked.is_empty() {
            break;
        }
        LoadError::check(links, MOST_LINKS, "packs in a chain of links")?;
        LoadError::check(reader.met.len() as u64, MOST_PACKS, "linked packs")?;
        // All are asked for before any is needed, so that they arrive together.
        let asked: Vec<_> = linked.drain(..).map(|name| (file.read(&name), name)).collect();
        for (bytes, name) in asked {
            let blame = |cause: LoadError| LoadError::Needs {
                path: AssetFile::named_in(file.path(), &name),
                cause: cause.into(),
            };
            linked.append(&mut reader.pack(&name, bytes?).map_err(blame)?);
        }
    }
    reader.import.finish(file)
}

struct Reader<'a> {
    file: &'a AssetFile,
    import: Import,
    met: BTreeSet<String>,
    bytes: u64,
    sheets: u64,
}

impl Reader<'_> {
    /// Packs link to each other, in whatever letter case their artist's disk allowed.
    fn is_new(&mut self, name: &str) -> bool {
        self.met.insert(AssetFile::named_in(self.file.path(), name).to_lowercase())
    }

    /// Takes in one file, and gives those of its links that are new.
    fn pack(&mut self, name: &str, bytes: &[u8]) -> Result<Vec<String>, LoadError> {
        self.bytes += bytes.len() as u64;
        LoadError::check(self.bytes, MOST_BYTES, "bytes of JSON")?;
        let Pack { frames, textures, animations, meta } = Pack::decode(bytes)?;
        if frames.is_none() && textures.is_none() {
            return Err(LoadError::invalid("it is not an atlas: it has no `frames` or `textures`"));
        }
        let Meta { image, scale, related_multi_packs, tags, layers, slices } =
            meta.unwrap_or_default();

        self.sheets += u64::from(frames.is_some()) + textures.as_ref().map_or(0, Vec::len) as u64;
        LoadError::check(self.sheets, MOST_SHEETS, "sheets")?;
        let first = self.import.frames.len();
        if let Some(frames) = frames {
            self.sheet(name, image, scale, frames);
        }
        for texture in textures.into_iter().flatten() {
            self.sheet(name, texture.image, texture.scale.or(scale), texture.frames);
        }
        layers.into_iter().flatten().for_each(|layer| layer.mark(&mut self.import.frames[first..]));
        let tags = tags.into_iter().flatten().map(Into::into).collect();
        self.import.annotate(
            self.file,
            first,
            tags,
            slices.into_iter().flatten().map(Into::into).collect(),
        );
        for animation in animations.into_iter().flat_map(|entries| entries.0) {
            match animation {
                (Some(clip), Animation(Some(frames))) => self.import.animate(clip, frames),
                _ => self
                    .file
                    .warn(format_args!("an animation of `{name}` is no named list of frames")),
            }
        }

        let links = related_multi_packs.unwrap_or_default();
        LoadError::check(links.len() as u64, MOST_PACKS, "linked packs")?;
        // Builds for the web add a query, such as `?v=3`, to get past caches.
        let links = links.iter().filter_map(|link| link.split('?').next());
        let links = links.map(|link| AssetFile::named_in(name, link));
        Ok(links.filter(|link| self.is_new(link)).collect())
    }

    fn sheet(
        &mut self,
        pack: &str,
        image: Option<String>,
        scale: Option<Number>,
        Entries(frames): Entries<Frame>,
    ) {
        // Aseprite names no image when it exports only the data.
        let beside = || format!("{}.png", pack.rsplit_once('.').map_or(pack, |(stem, _)| stem));
        let named = image.filter(|image| !image.is_empty());
        let image = self.file.load(&named.map_or_else(beside, |it| AssetFile::named_in(pack, &it)));
        let scale = scale.map_or(1.0, |scale| scale.0 as f32);
        self.import.frames.extend(frames.into_iter().map(|(key, it)| it.on(&image, key, scale)));
    }
}

//! Pictures packed on sheets, with their clips.

mod frame;
mod import;
mod json;
mod packs;

use std::collections::BTreeMap;

use warpweft_assets::{AssetFile, LoadError, Sheet};

pub use frame::AtlasFrame;
pub(crate) use import::Import;

use crate::playback::Clips;
use crate::{AnimError, Aseprite, Clip, Name, PixelRect, Slice, Tag};

/// Pictures on one or more sheets, and the clips that show them. It loads from TexturePacker's JSON,
/// from Aseprite's JSON, and from Aseprite's own files.
#[derive(Clone, Debug)]
pub struct SpriteAtlas {
    frames: Vec<AtlasFrame>,
    /// Of several with one name, the earliest.
    by_name: BTreeMap<Name, usize>,
    pub(crate) clips: Clips<usize>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
}

impl SpriteAtlas {
    /// Reads a file of any of those kinds, whichever its contents are, and the packs that it links
    /// to. This is a loader. Each sheet is an asset of its own.
    ///
    /// # Errors
    /// If it or a linked pack is another kind of file, is damaged, or is past a limit.
    pub fn read(file: &AssetFile) -> Result<Self, LoadError> {
        if Aseprite::recognizes(file.bytes()) {
            Aseprite::read_atlas(file)
        } else {
            packs::read(file)
        }
    }

    /// An atlas of these frames, with no clips.
    pub fn new(frames: impl IntoIterator<Item = AtlasFrame>) -> Self {
        let frames = Vec::from_iter(frames);
        let names = frames.iter().enumerate().map(|(index, frame)| (frame.name.clone(), index));
        let by_name = names.rev().collect();
        Self { frames, by_name, clips: Clips::default(), tags: Vec::new(), slices: Vec::new() }
    }

    /// An atlas with a frame for each cell of a grid, and no clips.
    pub fn from_sheet(sheet: &Sheet) -> Self {
        Self::new((0..).map_while(|index| sheet.cell(index)).map(|[x, y, width, height]| {
            AtlasFrame::new(
                sheet.image().clone(),
                PixelRect::new(x as i32, y as i32, width, height),
            )
        }))
    }

    /// The frames in the file's order, and then those of linked packs.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// The index of the earliest frame of a name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The frames that are named with a prefix and then a number, in the order of their numbers. So
    /// `run-` gives `run-2.png` before `run-10.png`, and not `run-up-1.png`.
    pub fn numbered(&self, prefix: &str) -> Vec<usize> {
        let number = |frame: &AtlasFrame| {
            let rest = frame.name.strip_prefix(prefix)?;
            rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u64>().ok()
        };
        let frames = self.frames.iter().enumerate();
        let mut found: Vec<_> =
            frames.filter_map(|(at, frame)| Some((number(frame)?, at))).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, index)| index).collect()
    }

    /// The clips: one for each tag, one for each animation, and those that were added.
    pub fn clips(&self) -> &[Clip] {
        self.clips.all()
    }

    /// The earliest clip of a name, which is the one that plays.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.get(name)
    }

    /// Adds a clip, in place of one of the same name.
    ///
    /// # Errors
    /// If it shows a frame that is not here.
    pub fn add_clip(&mut self, clip: Clip) -> Result<(), AnimError> {
        let frames = self.frames.len();
        if let Some(&frame) = clip.frames().find(|&&frame| frame >= frames) {
            return Err(AnimError::UnknownFrame {
                clip: clip.name().clone(),
                found: frame,
                limit: frames,
            });
        }
        self.clips.replace(clip);
        Ok(())
    }

    /// Aseprite's tags, with their user data.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// Aseprite's slices. Their keys count this atlas's frames.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// The earliest slice of a name.
    pub fn slice(&self, name: &str) -> Option<&Slice> {
        self.slices.iter().find(|slice| slice.name == name)
    }
}

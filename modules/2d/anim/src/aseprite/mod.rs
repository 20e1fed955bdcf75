//! Aseprite's own files.

mod blend;
mod compose;
mod pages;
mod parse;
mod parts;

use glam::UVec2;
use warpweft_assets::{AssetFile, Image, LoadError};

pub use blend::BlendMode;
pub use parts::{AsepriteFrame, AsepriteLayer, AsepriteTileset, Cel, ColorMode, LayerKind};

use self::compose::{Canvas, Plan};
use self::pages::Pages;
use self::parse::Outline;
use crate::{PixelRect, Slice, SpriteAtlas, Tag, UserData};

/// An `.aseprite` or `.ase` file, with its layers apart.
///
/// To play one in a game, load it as a [`SpriteAtlas`] instead.
#[derive(Clone, Debug)]
pub struct Aseprite {
    size: UVec2,
    color_mode: ColorMode,
    pixel_ratio: [u8; 2],
    transparent_index: u8,
    /// Whether a group is painted by itself, and then laid down with its own opacity and mode.
    composes_groups: bool,
    frames: Vec<AsepriteFrame>,
    layers: Vec<AsepriteLayer>,
    tilesets: Vec<AsepriteTileset>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    user_data: UserData,
    /// The pixels or the tiles of cels and tilesets, as the file has them.
    blocks: Vec<Box<[u8]>>,
}

impl Aseprite {
    /// Whether bytes start as such a file does.
    pub fn recognizes(bytes: &[u8]) -> bool {
        parse::has_magic(bytes)
    }

    /// Reads a file. This is a loader.
    ///
    /// # Errors
    /// If it is another kind of file, is damaged, or is past a limit.
    pub fn read(file: &AssetFile) -> Result<Self, LoadError> {
        let outline = Outline::parse(file.bytes())?;
        let all = 0..outline.sprite.frames.len();
        outline.unpack(all)
    }

    /// Reads a file as one picture. This is a loader, and unpacks only the cels that it shows.
    ///
    /// The picture is frame 0, or what the path's options name: `hero.aseprite?frame=3`, or
    /// `hero.aseprite?page=0` for a page of the file's [`SpriteAtlas`].
    ///
    /// # Errors
    /// As for [`read`](Self::read) and [`image`](Self::image), or if the options are neither.
    pub fn read_image(file: &AssetFile) -> Result<Image, LoadError> {
        let outline = Outline::parse(file.bytes())?;
        let options = if file.options().is_empty() { "frame=0" } else { file.options() };
        match options.split_once('=').map(|(key, number)| (key, number.parse::<usize>())) {
            Some(("frame", Ok(frame))) => outline.unpack([frame])?.image(frame),
            Some(("page", Ok(page))) => Pages::lay_out(&outline.sprite)?.paint(page, outline),
            _ => Err(LoadError::Invalid(format!("`?{options}` is not `?frame=N` or `?page=N`"))),
        }
    }

    /// Needs no pixels, so a server pays little for it.
    pub(crate) fn read_atlas(file: &AssetFile) -> Result<SpriteAtlas, LoadError> {
        let sprite = Outline::parse(file.bytes())?.sprite;
        Pages::lay_out(&sprite)?.into_atlas(sprite, file)
    }

    /// The canvas's width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// How the file holds its pixels.
    pub fn color_mode(&self) -> ColorMode {
        self.color_mode
    }

    /// The width and the height at which the editor shows a pixel. Images are not stretched by it.
    pub fn pixel_ratio(&self) -> [u8; 2] {
        self.pixel_ratio
    }

    /// The frames, of which there is at least one.
    pub fn frames(&self) -> &[AsepriteFrame] {
        &self.frames
    }

    /// The layers from the bottom up, each group before its members.
    pub fn layers(&self) -> &[AsepriteLayer] {
        &self.layers
    }

    /// The tilesets of the tilemap layers.
    pub fn tilesets(&self) -> &[AsepriteTileset] {
        &self.tilesets
    }

    /// The tags, in the file's order.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The slices, in the file's order.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// What is attached to the sprite as a whole.
    pub fn user_data(&self) -> &UserData {
        &self.user_data
    }

    /// A frame as the editor shows it, without hidden layers and reference layers.
    ///
    /// # Errors
    /// If there is no such frame, or it takes too much painting.
    pub fn image(&self, frame: usize) -> Result<Image, LoadError> {
        self.image_of(frame, AsepriteLayer::is_shown)
    }

    /// A frame with only the layers that `shows` picks, hidden or not. It is not asked of groups.
    ///
    /// # Errors
    /// As for [`image`](Self::image).
    pub fn image_of(
        &self,
        frame: usize,
        shows: impl Fn(&AsepriteLayer) -> bool,
    ) -> Result<Image, LoadError> {
        let plan = Plan::new(self, frame, &shows)?;
        let mut canvas = Canvas::new(PixelRect::new(0, 0, self.size.x, self.size.y));
        plan.paint(&mut canvas);
        Image::from_bytes(self.size.x, self.size.y, canvas.into_bytes())
    }
}

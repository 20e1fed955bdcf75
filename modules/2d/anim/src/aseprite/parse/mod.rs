//! From bytes to an [`Aseprite`]: a header, and then frames that are made of chunks.
//!
//! The whole file is outlined, and its limits are checked, before any pixels are unpacked.

mod cels;
mod cursor;
mod layers;
mod notes;
mod palette;
mod properties;

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use flate2::bufread::ZlibDecoder;
use glam::UVec2;
use warpweft_assets::{Image, LoadError};

use self::cursor::Cursor;
use crate::{Aseprite, AsepriteFrame, ColorMode, Name, UserData};

const MOST_ITEMS: u64 = 1 << 21;
const MOST_BYTES: u64 = 512 << 20;
/// Of groups, and of properties.
const MOST_DEPTH: u64 = 64;

pub(super) fn has_magic(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..])
}

/// A sprite whose pixels are still in the file.
pub(super) struct Outline<'a> {
    pub(super) sprite: Aseprite,
    blocks: Vec<Block<'a>>,
}

#[derive(Clone, Copy)]
struct Block<'a> {
    source: Cursor<'a>,
    is_compressed: bool,
    length: usize,
}

impl<'a> Outline<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if !has_magic(bytes) {
            return Err(LoadError::invalid("it is not an Aseprite file"));
        }
        let mut file = Cursor::new(bytes);
        let mut parser = Parser::new(file.take(128)?)?;
        for frame in 0..parser.frame_count {
            file.begin_frame(frame);
            parser.frame(file.sized()?)?;
        }
        Ok(Self { sprite: parser.sprite, blocks: parser.blocks })
    }

    /// The sprite, which can then paint these frames and no others.
    pub(super) fn unpack(
        self,
        frames: impl IntoIterator<Item = usize>,
    ) -> Result<Aseprite, LoadError> {
        let Self { mut sprite, blocks } = self;
        let mut unpacked = vec![Box::<[u8]>::default(); blocks.len()];
        let frames = frames.into_iter().filter_map(|frame| sprite.frames.get(frame));
        let of_cels = frames.flat_map(|frame| &frame.cels).map(|cel| cel.block);
        for index in of_cels.chain(sprite.tilesets.iter().map(|tileset| tileset.block)) {
            if unpacked[index].len() != blocks[index].length {
                unpacked[index] = blocks[index].unpack()?;
            }
        }
        sprite.blocks = unpacked;
        Ok(sprite)
    }
}

impl Block<'_> {
    fn unpack(self) -> Result<Box<[u8]>, LoadError> {
        let Self { mut source, is_compressed, length } = self;
        if !is_compressed {
            return Ok(source.take(length)?.rest().into());
        }
        // Deflate packs at most 1,032 to 1, so a false size takes no memory.
        let mut bytes = Vec::with_capacity(length.min(source.rest().len().saturating_mul(1_032)));
        match ZlibDecoder::new(source.rest()).take(length as u64).read_to_end(&mut bytes) {
            Ok(found) if found == length => Ok(bytes.into()),
            Ok(found) => Err(source.error(format_args!("has {found} of its {length} bytes"))),
            Err(cause) => Err(source.error(format_args!("has damaged pixels: {cause}"))),
        }
    }
}

/// What the next chunk of user data is about.
#[derive(Clone, Copy)]
enum Owner {
    Sprite,
    Layer,
    Cel,
    Slice,
    Tag(usize),
    Tileset,
    Tile,
    Nothing,
}

struct Parser<'a> {
    sprite: Aseprite,
    blocks: Vec<Block<'a>>,
    frame_count: usize,
    default_milliseconds: u16,
    has_layer_opacity: bool,
    has_layer_uuids: bool,
    has_new_palette: bool,
    /// The frame that is being read.
    frame: AsepriteFrame,
    /// The latest layer at each depth, from the outside in.
    branch: Vec<usize>,
    /// By the numbers that other chunks use for them.
    tilesets: BTreeMap<u32, usize>,
    extensions: BTreeMap<u32, Name>,
    owner: Owner,
    items: u64,
    bytes: u64,
}

impl<'a> Parser<'a> {
    fn new(mut header: Cursor<'_>) -> Result<Self, LoadError> {
        let frame_count = header.skip(6)?.u16()?.into();
        let size = UVec2::new(header.u16()?.into(), header.u16()?.into());
        if frame_count == 0 || size.min_element() == 0 {
            let UVec2 { x, y } = size;
            return Err(header.error(format_args!("states {frame_count} frames of {x} by {y}")));
        }
        LoadError::check(size.max_element().into(), Image::MAX_SIDE.into(), "pixels along a side")?;
        LoadError::check(size.element_product().into(), Image::MAX_PIXELS, "pixels")?;
        let color_mode = match header.u16()? {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grayscale,
            8 => ColorMode::Indexed,
            bits => return Err(header.error(format_args!("states {bits} bits a pixel"))),
        };
        let (flags, default_milliseconds) = (header.u32()?, header.u16()?);
        let transparent_index = header.skip(8)?.u8()?;
        let ratio: [u8; 2] = header.skip(5)?.array()?;
        let sprite = Aseprite {
            size,
            color_mode,
            pixel_ratio: if ratio.contains(&0) { [1, 1] } else { ratio },
            transparent_index,
            composes_groups: flags & 2 != 0,
            frames: Vec::new(),
            layers: Vec::new(),
            tilesets: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            user_data: UserData::default(),
            blocks: Vec::new(),
        };
        Ok(Self {
            sprite,
            blocks: Vec::new(),
            frame_count,
            default_milliseconds,
            has_layer_opacity: flags & 1 != 0,
            has_layer_uuids: flags & 4 != 0,
            has_new_palette: false,
            frame: AsepriteFrame { milliseconds: 0, cels: Vec::new(), palette: Arc::default() },
            branch: Vec::new(),
            tilesets: BTreeMap::new(),
            extensions: BTreeMap::new(),
            owner: Owner::Sprite,
            items: 0,
            bytes: 0,
        })
    }

    fn frame(&mut self, mut data: Cursor<'a>) -> Result<(), LoadError> {
        if data.u16()? != 0xf1fa {
            return Err(data.error("does not start as a frame does"));
        }
        let (few_chunks, milliseconds, many_chunks) =
            (data.u16()?, data.u16()?, data.skip(2)?.u32()?);
        for _ in 0..if many_chunks == 0 { few_chunks.into() } else { many_chunks } {
            self.count(1)?;
            self.chunk(data.sized()?)?;
        }

        // Of two cels for one layer, the later stands.
        let mut cels = std::mem::take(&mut self.frame.cels);
        cels.reverse();
        cels.sort_by_key(|cel| cel.layer);
        cels.dedup_by_key(|cel| cel.layer);
        let milliseconds = if milliseconds == 0 { self.default_milliseconds } else { milliseconds };
        let (milliseconds, palette) = (milliseconds.into(), self.frame.palette.clone());
        self.sprite.frames.push(AsepriteFrame { milliseconds, cels, palette });
        Ok(())
    }

    fn chunk(&mut self, mut chunk: Cursor<'a>) -> Result<(), LoadError> {
        match chunk.u16()? {
            0x0004 => self.old_palette(chunk.called("a palette"), |channel| channel),
            // The editor's number for it is 11, which its specification gives as 0x11.
            11 | 0x0011 => self.old_palette(chunk.called("a palette"), palette::from_six_bits),
            0x2004 => self.layer(chunk.called("a layer")),
            0x2005 => self.cel(chunk.called("a cel")),
            0x2008 => self.external_files(chunk.called("the list of other files")),
            0x2018 => self.tags(chunk.called("the list of tags")),
            0x2019 => self.palette(chunk.called("a palette")),
            0x2020 => self.user_data(chunk.called("the user data")),
            0x2021 => self.slices(chunk.called("the list of slices")),
            0x2022 => self.slice(&mut chunk.called("a slice")),
            0x2023 => self.tileset(chunk.called("a tileset")),
            // A reference's bounds, a colour profile, a selection and a path change no picture.
            0x2006 | 0x2007 | 0x2016 | 0x2017 => Ok(()),
            kind => {
                chunk.warn_of_unknown("chunk", kind);
                self.owner = Owner::Nothing;
                Ok(())
            }
        }
    }

    /// Counts things that the model will hold, before they are read.
    fn count(&mut self, items: u32) -> Result<(), LoadError> {
        self.items += u64::from(items);
        LoadError::check(self.items, MOST_ITEMS, "chunks, tags, slice keys and properties")
    }

    fn count_bytes(&mut self, bytes: u64) -> Result<(), LoadError> {
        self.bytes = self.bytes.saturating_add(bytes);
        LoadError::check(self.bytes, MOST_BYTES, "bytes of pixels, tiles and palettes")
    }

    /// Notes pixels or tiles for later. Their length is the product of `factors`.
    fn block(
        &mut self,
        source: Cursor<'a>,
        is_compressed: bool,
        factors: [u64; 3],
    ) -> Result<usize, LoadError> {
        let length = factors.into_iter().fold(1, u64::saturating_mul);
        self.count_bytes(length)?;
        self.blocks.push(Block { source, is_compressed, length: length as usize });
        Ok(self.blocks.len() - 1)
    }
}

//! Writes files chunk by chunk.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use crate::*;

pub(crate) type Pixel = [u8; 4];
pub(crate) const CLEAR: Pixel = [0; 4];
pub(crate) const RED: Pixel = [255, 0, 0, 255];
pub(crate) const GREEN: Pixel = [0, 255, 0, 255];
pub(crate) const BLUE: Pixel = [0, 0, 255, 255];
pub(crate) const WHITE: Pixel = [255; 4];

/// Joins little-endian numbers, text and other bytes.
macro_rules! bytes {
    ($($field:expr),* $(,)?) => { [$(Field::bytes(&$field)),*].concat() };
}
pub(crate) use bytes;

pub(crate) trait Field {
    fn bytes(&self) -> Vec<u8>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Field for $number {
            fn bytes(&self) -> Vec<u8> {
                self.to_le_bytes().into()
            }
        }
    )*};
}
numbers!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);

impl Field for &str {
    fn bytes(&self) -> Vec<u8> {
        bytes![self.len() as u16, self.as_bytes().to_vec()]
    }
}

impl<T: Field> Field for Vec<T> {
    fn bytes(&self) -> Vec<u8> {
        self.iter().flat_map(Field::bytes).collect()
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn bytes(&self) -> Vec<u8> {
        self.iter().flat_map(Field::bytes).collect()
    }
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub(crate) flags: u16,
    pub(crate) kind: u16,
    pub(crate) depth: u16,
    pub(crate) mode: u16,
    pub(crate) opacity: u8,
}

pub(crate) const LAYER: Layer = Layer { flags: 1, kind: 0, depth: 0, mode: 0, opacity: 255 };
pub(crate) const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub(crate) const MEMBER: Layer = Layer { depth: 1, ..LAYER };
pub(crate) const TILEMAP: Layer = Layer { kind: 2, ..LAYER };
pub(crate) const BACKGROUND: Layer = Layer { flags: 9, ..LAYER };

#[derive(Clone, Copy)]
pub(crate) struct At {
    pub(crate) layer: u16,
    pub(crate) place: [i16; 2],
    pub(crate) opacity: u8,
    pub(crate) z: i16,
}

pub(crate) const fn on(layer: u16) -> At {
    At { layer, place: [0, 0], opacity: 255, z: 0 }
}

pub(crate) const ACROSS: u32 = 1 << 31;
pub(crate) const DOWN: u32 = 1 << 30;
pub(crate) const DIAGONAL: u32 = 1 << 29;

#[derive(Clone)]
pub(crate) struct File {
    pub(crate) size: [u16; 2],
    pub(crate) bits: u16,
    pub(crate) flags: u32,
    pub(crate) transparent: u8,
    pub(crate) frames: Vec<(u16, Vec<Vec<u8>>)>,
}

impl File {
    /// In RGBA, with one frame that lasts the header's 100 ms.
    pub(crate) fn new(width: u16, height: u16) -> Self {
        Self {
            size: [width, height],
            bits: 32,
            flags: 1,
            transparent: 0,
            frames: vec![(0, vec![])],
        }
    }

    pub(crate) fn indexed(width: u16, height: u16) -> Self {
        Self { bits: 8, ..Self::new(width, height) }
    }

    pub(crate) fn frame(mut self, milliseconds: u16) -> Self {
        self.frames.push((milliseconds, Vec::new()));
        self
    }

    pub(crate) fn chunk(mut self, kind: u16, data: Vec<u8>) -> Self {
        self.frames.last_mut().unwrap().1.push(bytes![data.len() as u32 + 6, kind, data]);
        self
    }

    pub(crate) fn layer(
        self,
        name: &str,
        Layer { flags, kind, depth, mode, opacity }: Layer,
    ) -> Self {
        let tileset = vec![0_u32; usize::from(kind == 2)];
        let uuid = vec![[7_u8; 16]; usize::from(self.flags & 4 != 0)];
        let start = bytes![flags, kind, depth, 0_u32, mode, opacity, [0_u8; 3]];
        self.chunk(0x2004, bytes![start, name, tileset, uuid])
    }

    pub(crate) fn any_cel(self, at: At, form: u16, data: Vec<u8>) -> Self {
        self.chunk(0x2005, bytes![at.layer, at.place, at.opacity, form, at.z, [0_u8; 5], data])
    }

    pub(crate) fn cel<T: Field + Clone>(self, at: At, width: u16, pixels: &[T]) -> Self {
        let height = pixels.len() as u16 / width;
        self.any_cel(at, 2, bytes![width, height, zlib(&pixels.to_vec().bytes())])
    }

    pub(crate) fn link(self, at: At, frame: u16) -> Self {
        self.any_cel(at, 1, frame.bytes())
    }

    pub(crate) fn tiles(self, at: At, columns: u16, tiles: &[u32]) -> Self {
        let (rows, masks) = (tiles.len() as u16 / columns, [DIAGONAL - 1, ACROSS, DOWN, DIAGONAL]);
        let packed = zlib(&tiles.to_vec().bytes());
        self.any_cel(at, 3, bytes![columns, rows, 32_u16, masks, [0_u8; 10], packed])
    }

    pub(crate) fn tileset<T: Field + Clone>(self, size: [u16; 2], pixels: &[T]) -> Self {
        let count = pixels.len() as u32 / u32::from(size[0] * size[1]);
        let packed = zlib(&pixels.to_vec().bytes());
        let start = bytes![0_u32, 6_u32, count, size, [0_u8; 16], "set"];
        self.chunk(0x2023, bytes![start, packed.len() as u32, packed])
    }

    /// Sets the colours from `first` on, each with a name.
    pub(crate) fn palette(self, size: u32, first: u32, colors: &[Pixel]) -> Self {
        let entries = Vec::from_iter(colors.iter().map(|&color| bytes![1_u16, color, "hue"]));
        self.chunk(0x2019, bytes![size, first, first + colors.len() as u32 - 1, 0_u64, entries])
    }

    /// Each is a name, its frames, a direction and a repeat count.
    pub(crate) fn tags(self, tags: &[(&str, [u16; 2], u8, u16)]) -> Self {
        let write = |&(name, frames, direction, repeat): &(&str, [u16; 2], u8, u16)| {
            bytes![frames, direction, repeat, [0_u8; 6], [1_u8, 2, 3, 0], name]
        };
        self.chunk(0x2018, bytes![tags.len() as u16, 0_u64, Vec::from_iter(tags.iter().map(write))])
    }

    /// Each key is a frame, and then the numbers that the flags call for.
    pub(crate) fn slice(self, name: &str, flags: u32, keys: &[&[i32]]) -> Self {
        self.chunk(0x2022, bytes![keys.len() as u32, flags, 0_u32, name, keys.concat()])
    }

    pub(crate) fn note(self, text: &str) -> Self {
        self.chunk(0x2020, bytes![1_u32, text])
    }

    /// Each map is its key, its count and its entries.
    pub(crate) fn properties(self, maps: Vec<Vec<u8>>) -> Self {
        let size = 8 + maps.concat().len() as u32;
        self.chunk(0x2020, bytes![6_u32, [9_u8, 8, 7, 6], size, maps.len() as u32, maps])
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let frame = |(milliseconds, chunks): &(u16, Vec<Vec<u8>>)| {
            let (count, data) = (chunks.len() as u32, chunks.concat());
            let few = count.min(0xffff) as u16;
            bytes![data.len() as u32 + 16, 0xf1fa_u16, few, *milliseconds, 0_u16, count, data]
        };
        let frames: Vec<u8> = self.frames.iter().flat_map(frame).collect();
        let start = bytes![frames.len() as u32 + 128, 0xa5e0_u16, self.frames.len() as u16];
        let mut file =
            bytes![start, self.size, self.bits, self.flags, 100_u16, 0_u64, self.transparent];
        file.resize(128, 0);
        [file, frames].concat()
    }

    pub(crate) fn load<T>(
        &self,
        loader: fn(&AssetFile) -> Result<T, LoadError>,
    ) -> Result<T, AssetError> {
        read(loader, &[("art/moth.aseprite", &self.to_bytes())])
    }

    #[track_caller]
    pub(crate) fn read(&self) -> Aseprite {
        self.load(Aseprite::read).unwrap()
    }

    #[track_caller]
    pub(crate) fn pixels(&self, frame: usize) -> Vec<Pixel> {
        self.read().image(frame).unwrap().pixels().into()
    }
}

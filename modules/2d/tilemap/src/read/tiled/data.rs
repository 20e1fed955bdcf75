//! A tile layer's cells, in every encoding.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;
use warpweft_assets::LoadError;

use crate::read::Record;
use crate::read::budget::Budget;
use crate::read::document::Node;
use crate::read::numbers::{Commas, Numbers, read_cells};
use crate::{Cells, Tile};

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Csv,
    Base64(Compression),
}

#[derive(Clone, Copy, PartialEq)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

pub(super) fn read(
    layer: &Record,
    map_size: UVec2,
    cells: &mut Cells<Tile>,
    budget: &Budget,
) -> Result<(), LoadError> {
    // XML has an element for what JSON keeps in the layer itself.
    let element = if layer.is_json() { None } else { layer.child("data")? };
    let Some(data) = element.as_ref().or(layer.is_json().then_some(layer)) else { return Ok(()) };
    let (encoding, chunks) = (encoding(data)?, data.list("chunks", "chunk")?);
    let mut block = |holder: &Record, place: &Record, size| {
        // An infinite layer that is in one piece says where that starts.
        let start = IVec2::new(place.or("startx", 0)?, place.or("starty", 0)?);
        let origin = IVec2::new(place.or("x", 0)?, place.or("y", 0)?).saturating_add(start);
        let area = (origin, place.uvec2(["width", "height"], size)?);
        decode(holder, encoding, |node, numbers| {
            read_cells(cells, area, (node, numbers), budget, |bits| Tile::new(bits).or_empty())
        })
    };
    if chunks.is_empty() {
        return block(data, layer, map_size);
    }
    chunks.iter().try_for_each(|chunk| {
        let chunk = chunk.record()?;
        block(&chunk, &chunk, UVec2::splat(16))
    })
}

fn encoding(data: &Record) -> Result<Encoding, LoadError> {
    let compressions = [
        ("none", Compression::None),
        ("zlib", Compression::Zlib),
        ("gzip", Compression::Gzip),
        ("zstd", Compression::Zstd),
    ];
    let base64 = Encoding::Base64(data.choice("compression", &compressions)?);
    data.choice("encoding", &[("csv", Encoding::Csv), ("base64", base64)])
}

/// Hands `take` the numbers that a layer, its `data` element or a chunk holds.
fn decode(
    holder: &Record,
    encoding: Encoding,
    take: impl FnOnce(Node, &mut dyn Numbers) -> Result<(), LoadError>,
) -> Result<(), LoadError> {
    let node = if holder.is_json() { holder.get("data") } else { Some(holder.node) };
    let Some(node) = node else { return Ok(()) };
    if !holder.children.is_empty() {
        return take(node, &mut Elements(holder.list("tiles", "tile")?.into_iter()));
    }
    let text = node.text()?;
    let compression = match encoding {
        Encoding::Base64(compression) if !node.is_array() && !text.trim().is_empty() => compression,
        _ => return take(node, &mut Commas::new(node, &text)),
    };
    let bytes = &base64(node, &text)?[..];
    let stream: Box<dyn Read> = match compression {
        Compression::None => Box::new(bytes),
        Compression::Zlib => Box::new(ZlibDecoder::new(bytes)),
        Compression::Gzip => Box::new(GzDecoder::new(bytes)),
        Compression::Zstd => {
            Box::new(StreamingDecoder::new(bytes).map_err(|it| damaged(node, it))?)
        }
    };
    take(node, &mut Words { node, stream, bytes: Vec::new() })
}

pub(super) fn base64(node: Node, text: &str) -> Result<Vec<u8>, LoadError> {
    let letters = text.split_ascii_whitespace().collect::<String>();
    let decoded = STANDARD_NO_PAD.decode(letters.trim_end_matches('='));
    decoded.map_err(|error| node.error(format_args!("this is not base64: {error}")))
}

fn damaged(node: Node, error: impl std::fmt::Display) -> LoadError {
    node.error(format_args!("these compressed cells are damaged: {error}"))
}

/// Little-endian words, which are unpacked a row at a time.
struct Words<'a> {
    node: Node<'a>,
    stream: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
}

impl Numbers for Words<'_> {
    fn fill(&mut self, row: &mut [u32]) -> Result<usize, LoadError> {
        self.bytes.clear();
        let mut part = self.stream.by_ref().take(size_of_val(row) as u64);
        part.read_to_end(&mut self.bytes).map_err(|error| damaged(self.node, error))?;
        let (words, []) = self.bytes.as_chunks() else {
            return Err(self.node.error("these cells end within a cell's four bytes"));
        };
        row.iter_mut().zip(words).for_each(|(cell, &word)| *cell = u32::from_le_bytes(word));
        Ok(words.len())
    }
}

/// A `tile` element for each cell.
struct Elements<'a>(std::vec::IntoIter<Node<'a>>);

impl Numbers for Elements<'_> {
    fn fill(&mut self, row: &mut [u32]) -> Result<usize, LoadError> {
        let count = row.len().min(self.0.len());
        for (cell, element) in row.iter_mut().zip(&mut self.0) {
            *cell = element.record()?.or("gid", 0)?;
        }
        Ok(count)
    }
}

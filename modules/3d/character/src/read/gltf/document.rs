//! A parsed file with its buffers, and checked ways into them.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::Glb;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use percent_encoding::percent_decode_str;
use warpweft_assets::LoadError;

use super::MARK;
use super::root::Root;
use crate::read::{Fetch, IMAGES, Limit};

/// Many things may share an accessor, and one needs no bytes, so a file's size bounds nothing.
const NUMBERS: Limit = Limit(1 << 26, "numbers in its meshes and clips");
/// The extensions without which the geometry cannot be read.
const COMPRESSION: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub(super) fn fault(field: impl Display, cause: impl Display) -> LoadError {
    LoadError::invalid(format_args!("{field}: {cause}"))
}

/// Follows the reference that `field` holds.
pub(super) fn item<T>(list: &[T], index: Index<T>, field: impl Display) -> Result<&T, LoadError> {
    let cause = format_args!("it names number {index}, and there are {}", list.len());
    list.get(index.value()).ok_or_else(|| fault(field, cause))
}

pub(super) fn known<T: Copy>(value: Checked<T>, field: impl Display) -> Result<T, LoadError> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(fault(field, "glTF 2.0 has no such value")),
    }
}

pub(super) struct Document<'a> {
    pub(super) root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
    fetch: Fetch<'a>,
    spent: Cell<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn open(bytes: &'a [u8], fetch: Fetch<'a>) -> Result<Self, LoadError> {
        let (json, mut chunk) = split(bytes)?;
        let padding = json.iter().rev().take_while(|&&byte| byte == 0).count();
        let root = Root::decode(&json[..json.len() - padding])?;
        if let Some(name) = root.extensions_required.iter().find(|it| COMPRESSION.contains(&&***it))
        {
            let cause = format_args!("{name} is not read; export it without compression");
            return Err(fault("extensionsRequired", cause));
        }
        IMAGES.check(root.images.len())?;

        // Files that are asked for together arrive together.
        let images = root.images.iter().filter_map(|image| image.uri.as_deref());
        images.filter(|uri| !uri.starts_with("data:")).for_each(|uri| _ = follow(uri, fetch));
        let buffers = root.buffers.iter().enumerate().map(|(index, buffer)| {
            let field = format_args!("buffers[{index}]");
            match buffer.uri.as_deref().map(|uri| follow(uri, fetch)) {
                Some(Err(LoadError::Invalid(cause))) => Err(fault(field, cause)),
                Some(outcome) => outcome,
                None => chunk.take().ok_or_else(|| fault(field, "it has no `uri`, and no chunk")),
            }
        });
        let buffers = buffers.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
        Ok(Self { root, buffers, fetch, spent: Cell::new(0) })
    }

    pub(super) fn follow(&self, uri: &str) -> Result<Cow<'a, [u8]>, LoadError> {
        follow(uri, self.fetch)
    }

    /// Counts work that is about to be done.
    pub(super) fn spend(&self, numbers: usize) -> Result<(), LoadError> {
        self.spent.set(self.spent.get().saturating_add(numbers));
        NUMBERS.check(self.spent.get())
    }

    /// Its bytes, and its stride.
    pub(super) fn view(
        &self,
        index: Index<View>,
        field: impl Display,
    ) -> Result<(&[u8], Option<usize>), LoadError> {
        let (view, own) =
            (item(&self.root.buffer_views, index, field)?, format_args!("bufferViews[{index}]"));
        item(&self.root.buffers, view.buffer, format_args!("{own}.buffer"))?;
        let buffer = &self.buffers[view.buffer.value()];
        let start = size(view.byte_offset.unwrap_or_default().0);
        let end = start.saturating_add(size(view.byte_length.0));
        let cause = format_args!("it ends at byte {end} of a buffer that has {}", buffer.len());
        let bytes = buffer.get(start..end).ok_or_else(|| fault(own, cause))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    /// The numbers of an accessor, and how many make an element, which must be one of `widths`.
    ///
    /// Whole numbers are exact up to 2^24, which is more than any list that they may index.
    pub(super) fn numbers(
        &self,
        index: Index<Accessor>,
        widths: &[usize],
        field: impl Display,
    ) -> Result<(Vec<f32>, usize), LoadError> {
        let accessor = item(&self.root.accessors, index, &field)?;
        let own = format_args!("accessors[{index}]");
        let kind = known(accessor.component_type, format_args!("{own}.componentType"))?.0;
        let width = known(accessor.type_, format_args!("{own}.type"))?.multiplicity();
        if !widths.contains(&width) {
            let cause =
                format_args!("{own} has {width} numbers an element, and needs {}", widths[0]);
            return Err(fault(field, cause));
        }
        let read = |view, offset: u64, count: u64, layout: Layout| {
            self.spend(size(count).saturating_mul(layout.width))?;
            let Some(view) = view else { return Ok(vec![0.0; size(count) * layout.width]) };
            let (bytes, stride) = self.view(view, format_args!("{own}.bufferView"))?;
            let numbers = layout.read(bytes, size(offset), size(count), stride);
            numbers.ok_or_else(|| {
                fault(own, format_args!("its {count} elements run past bufferViews[{view}]"))
            })
        };

        let layout = Layout { kind, width, is_normalized: accessor.normalized };
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let mut numbers = read(accessor.buffer_view, offset, accessor.count.0, layout)?;
        if let Some(sparse) = &accessor.sparse {
            let (at, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let kind = known(at.component_type, format_args!("{own}.sparse.indices"))?.0;
            let whole = Layout { kind, width: 1, is_normalized: false };
            let at = read(Some(at.buffer_view), at.byte_offset.0, count, whole)?;
            let values = read(Some(values.buffer_view), values.byte_offset.0, count, layout)?;
            for (at, value) in at.into_iter().zip(values.chunks(width)) {
                let cause = format_args!("its sparse index {at} is past its end");
                let slot = numbers.chunks_mut(width).nth(at as usize);
                slot.ok_or_else(|| fault(own, cause))?.copy_from_slice(value);
            }
        }
        match numbers.iter().position(|number| !number.is_finite()) {
            Some(at) => Err(fault(own, format_args!("its element {} is not finite", at / width))),
            None => Ok((numbers, width)),
        }
    }
}

fn size(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The JSON, and the binary chunk if there is one.
fn split(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Cow<'_, [u8]>>), LoadError> {
    if !bytes.starts_with(MARK) {
        return Ok((bytes.into(), None));
    }
    // `Glb` subtracts the header's size from this unchecked.
    let stated = bytes.as_chunks().0.get(2).map_or(0, |&word| u32::from_le_bytes(word) as usize);
    let Some(bytes) = bytes.get(..stated).filter(|bytes| bytes.len() >= 12) else {
        let cause = format_args!("it states a length of {stated} bytes, and has {}", bytes.len());
        return Err(fault("byte 8", cause));
    };
    let glb = Glb::from_slice(bytes).map_err(|cause| fault("its header and chunks", cause))?;
    Ok((glb.json, glb.bin))
}

fn follow<'a>(uri: &str, fetch: Fetch<'a>) -> Result<Cow<'a, [u8]>, LoadError> {
    let Some(data) = uri.strip_prefix("data:") else {
        let name = percent_decode_str(uri.strip_prefix("file://").unwrap_or(uri));
        return fetch(&name.decode_utf8_lossy()).map(Cow::from);
    };
    let (kind, text) =
        data.split_once(',').ok_or(LoadError::invalid("its data URL has no comma"))?;
    if !kind.ends_with(";base64") {
        return Ok(Vec::from_iter(percent_decode_str(text)).into());
    }
    let letters = String::from_iter(text.split_ascii_whitespace());
    let bytes = STANDARD_NO_PAD.decode(letters.trim_end_matches('='));
    bytes.map(Cow::from).map_err(|cause| fault("its base64 is damaged", cause))
}

#[derive(Clone, Copy)]
struct Layout {
    kind: ComponentType,
    width: usize,
    is_normalized: bool,
}

impl Layout {
    fn read(
        self,
        bytes: &[u8],
        offset: usize,
        count: usize,
        stride: Option<usize>,
    ) -> Option<Vec<f32>> {
        let element = self.kind.size() * self.width;
        let mut numbers = Vec::with_capacity(count * self.width);
        for index in 0..count {
            let start = index.checked_mul(stride.unwrap_or(element))?.checked_add(offset)?;
            let own = bytes.get(start..)?.get(..element)?;
            numbers.extend(own.chunks(self.kind.size()).map(|bytes| self.number(bytes)));
        }
        Some(numbers)
    }

    fn number(self, bytes: &[u8]) -> f32 {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let (value, most) = match self.kind {
            ComponentType::F32 => return f32::from_bits(bits),
            ComponentType::I8 => (f32::from(bits as i8), 127.0),
            ComponentType::U8 => (bits as f32, 255.0),
            ComponentType::I16 => (f32::from(bits as i16), 32_767.0),
            ComponentType::U16 => (bits as f32, 65_535.0),
            ComponentType::U32 => (bits as f32, u32::MAX as f32),
        };
        if self.is_normalized { (value / most).max(-1.0) } else { value }
    }
}

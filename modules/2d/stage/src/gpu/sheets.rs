//! The textures that images and glyphs are on.
//!
//! Small pictures share the pages of one atlas, so that sprites of many images, shapes and text can
//! alternate within one draw call. A large image and a render target each have a sheet to themselves.

use warpweft_assets::{Assets, Handle, Image, Revision};
use warpweft_backend_api::{self as api, DrawList, GpuError, TextureDesc, TextureId};

use crate::{Atlas, Packed, Region, StageError};

/// What a game can set about textures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    pub(crate) page_side: u32,
    pub(crate) upload_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { page_side: 2048, upload_bytes: 32 << 20 }
    }
}

/// Where a picture is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) sheet: u16,
    pub(crate) region: Region,
}

/// A spot that must be given back.
pub(crate) struct Room {
    pub(crate) spot: Spot,
    /// With none, it is the whole sheet.
    packed: Option<Packed>,
}

struct Resident {
    revision: Revision,
    /// With none, the GPU has refused it, and that has been told.
    room: Option<Room>,
    is_target: bool,
}

pub(crate) struct Sheets {
    textures: Vec<Option<TextureId>>,
    atlas: Atlas,
    /// The sheet of each of the atlas's pages.
    pages: Vec<u16>,
    /// By the index of each asset.
    images: Vec<Option<Resident>>,
    /// What is bound for a batch that reads no sheet.
    blank: Option<TextureId>,
    limits: Limits,
    /// The bytes of new images in this frame.
    uploaded: usize,
    swept: u64,
    pub(crate) refusals: Vec<StageError>,
}

impl Sheets {
    pub(crate) fn new(limits: Limits, list: &DrawList) -> Self {
        let side = limits.page_side.min(list.capabilities().max_texture_size);
        // The shader stays inside each region, so they need no padding.
        let atlas = Atlas::new(side, side).with_padding(0);
        let (textures, pages, images, blank, refusals) = Default::default();
        Self { textures, atlas, pages, images, blank, limits, uploaded: 0, swept: 0, refusals }
    }

    /// Frees the images whose assets have changed or gone.
    pub(crate) fn sweep(&mut self, assets: &Assets, list: &mut DrawList) {
        self.uploaded = 0;
        if std::mem::replace(&mut self.swept, assets.changes()) != assets.changes() {
            for index in 0..self.images.len() {
                let stale = self.images[index].take_if(|image| !assets.is_current(image.revision));
                stale
                    .and_then(|image| image.room)
                    .into_iter()
                    .for_each(|room| self.free(room, list));
            }
        }
    }

    /// Where an image was last put.
    pub(crate) fn find(&self, revision: Revision) -> Option<Spot> {
        let resident = self.images.get(revision.index())?.as_ref()?;
        Some(resident.room.as_ref().filter(|_| resident.revision == revision)?.spot)
    }

    /// Where an image is, once it has loaded and has had its turn to be uploaded.
    #[inline]
    pub(crate) fn image(
        &mut self,
        handle: &Handle<Image>,
        assets: &Assets,
        list: &mut DrawList,
    ) -> Option<Spot> {
        let revision = assets.revision(handle)?;
        self.find(revision).or_else(|| self.admit(handle, false, assets, list))
    }

    /// The sheet that stands for an image that is drawn into.
    pub(crate) fn target(
        &mut self,
        handle: &Handle<Image>,
        assets: &Assets,
        list: &mut DrawList,
    ) -> Option<Spot> {
        self.admit(handle, true, assets, list)
    }

    #[cold]
    fn admit(
        &mut self,
        handle: &Handle<Image>,
        is_target: bool,
        assets: &Assets,
        list: &mut DrawList,
    ) -> Option<Spot> {
        let (revision, image) = assets.revision(handle).zip(assets.get(handle))?;
        let index = revision.index();
        if index >= self.images.len() {
            self.images.resize_with(index + 1, || None);
        }
        let known = self.images[index].as_ref();
        if known.is_some_and(|known| known.revision == revision && known.is_target >= is_target) {
            return self.find(revision);
        }
        if !is_target && known.is_none() {
            let bytes = image.bytes().len();
            if self.uploaded > 0 && self.uploaded + bytes > self.limits.upload_bytes {
                return None;
            }
            self.uploaded += bytes;
        }

        let [width, height] = image.size();
        let (was_target, mut old) =
            self.images[index].take().map_or((false, None), |old| (old.is_target, old.room));
        let fits =
            |room: &mut Room| room.spot.region.size() == Region::from([0, 0, width, height]).size();
        let kept = old.take_if(|room| !is_target && !was_target && fits(room));
        old.into_iter().for_each(|room| self.free(room, list));
        let room = match kept {
            Some(room) => self.write(room.spot, image, list).map(|()| room),
            None if is_target => {
                self.own(TextureDesc::target(handle.path().to_owned(), image.size()), list)
            }
            None => self.add(handle.path(), image, list),
        };
        let room = room.map_err(|cause| self.refuse(handle.path(), &cause)).ok();
        self.images[index] = Some(Resident { revision, room, is_target });
        self.find(revision)
    }

    pub(crate) fn refuse(&mut self, what: &str, cause: &GpuError) {
        self.refusals
            .push(StageError::Refused { what: format!("`{what}`"), cause: cause.to_string() });
    }

    /// Finds room for a picture, and uploads it.
    pub(crate) fn add(
        &mut self,
        name: &str,
        image: &Image,
        list: &mut DrawList,
    ) -> Result<Room, GpuError> {
        let ([width, height], page) = (image.size(), self.atlas.page_size());
        let is_small = width.max(height) <= page[0] / 2 && width.min(height) <= page[0] / 4;
        let room = match is_small.then(|| self.atlas.insert(width, height)) {
            Some(Ok(packed)) => {
                while self.pages.len() <= packed.page() {
                    let room = self.own(TextureDesc::new("stage atlas", page), list)?;
                    self.pages.push(room.spot.sheet);
                }
                let spot = Spot { sheet: self.pages[packed.page()], region: packed.region() };
                Room { spot, packed: Some(packed) }
            }
            _ => self.own(TextureDesc::new(name.to_owned(), image.size()), list)?,
        };
        self.write(room.spot, image, list).map(|()| room)
    }

    pub(crate) fn free(&mut self, room: Room, list: &mut DrawList) {
        match room.packed {
            Some(packed) => self.atlas.remove(packed),
            None => {
                _ = self.textures[usize::from(room.spot.sheet)]
                    .take()
                    .map(|id| list.delete_texture(id))
            }
        }
    }

    /// A sheet's texture. With no sheet, one that serves to be bound.
    pub(crate) fn texture(
        &mut self,
        sheet: Option<u16>,
        list: &mut DrawList,
    ) -> Result<TextureId, GpuError> {
        match sheet.and_then(|sheet| self.textures[usize::from(sheet)]).or(self.blank) {
            Some(texture) => Ok(texture),
            None => Ok(*self
                .blank
                .insert(list.create_texture(TextureDesc::new("stage blank", [1, 1]))?)),
        }
    }

    fn own(&mut self, desc: TextureDesc, list: &mut DrawList) -> Result<Room, GpuError> {
        let vacant = self.textures.iter().position(Option::is_none).unwrap_or(self.textures.len());
        let sheet = vacant.try_into().map_err(|_| api::Unsupported("over 65,536 sheets"))?;
        let [width, height] = desc.size;
        let texture = list.create_texture(desc.with_filter(api::Filter::Linear))?;
        self.textures.resize(self.textures.len().max(vacant + 1), None);
        self.textures[vacant] = Some(texture);
        Ok(Room { spot: Spot { sheet, region: [0, 0, width, height].into() }, packed: None })
    }

    fn write(&mut self, spot: Spot, image: &Image, list: &mut DrawList) -> Result<(), GpuError> {
        let rect = api::TexelRect::new([spot.region.x.into(), spot.region.y.into()], image.size());
        let texture = self.texture(Some(spot.sheet), list)?;
        list.write_texture_with(texture, rect, |room| {
            for (texel, pixel) in room.as_chunks_mut().0.iter_mut().zip(image.pixels()) {
                *texel = premultiplied(pixel);
            }
        })
    }
}

/// Each colour times alpha over 255, rounded. Two channels share a word, and a row of words is
/// vectorised.
#[inline]
fn premultiplied(&pixel: &[u8; 4]) -> [u8; 4] {
    const EVEN: u32 = 0x00ff_00ff;
    let word = u32::from_le_bytes(pixel);
    let scaled = |pair: u32| {
        let product = (pair & EVEN) * (word >> 24) + 0x0080_0080;
        (product + (product >> 8 & EVEN)) >> 8 & EVEN
    };
    (scaled(word) | scaled(word >> 8 | 0x00ff_0000) << 8).to_le_bytes()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_colour_is_scaled_by_every_alpha_to_the_nearest_byte() {
        for [red, alpha] in (0..=u16::MAX).map(u16::to_le_bytes) {
            let pixel = [red, !red, red.rotate_left(3), alpha];
            let [r, g, b, _] =
                pixel.map(|it| (f32::from(it) * f32::from(alpha) / 255.0).round() as u8);
            assert_eq!(super::premultiplied(&pixel), [r, g, b, alpha]);
        }
    }
}

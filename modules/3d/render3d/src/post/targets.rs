//! The textures that the chain draws into, and the grade's table.

use warpweft_backend_api::{
    DrawList, Filter, GpuError, TexelRect, TextureDesc, TextureFormat, TextureId,
};

use super::Grade;
use crate::scene::{keep_texture, picture_format};

/// The first is a quarter of the picture each way, and each of the others half the one before.
pub(super) const BLOOM_LEVELS: usize = 4;

/// All but bloom come in pairs, so that a pass can read one and write the other.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// Occlusion, god rays and depth, at half the resolution.
    Survey(usize),
    Light(usize),
    Display(usize),
    Bloom(usize),
}

#[derive(Default)]
pub(super) struct Targets {
    size: [u32; 2],
    textures: [Option<TextureId>; 6 + BLOOM_LEVELS],
}

impl Targets {
    /// A new size frees them all, those of effects that are off too.
    pub(super) fn fit(&mut self, size: [u32; 2], list: &mut DrawList) {
        if std::mem::replace(&mut self.size, size) != size {
            for texture in self.textures.iter_mut().filter_map(Option::take) {
                list.delete_texture(texture);
            }
        }
    }

    pub(super) fn get(&mut self, slot: Slot, list: &mut DrawList) -> Result<TextureId, GpuError> {
        let (index, label, shrink, format) = match slot {
            Slot::Survey(turn) => (turn % 2, "post survey", 2, TextureFormat::Rgba8),
            Slot::Light(turn) => (2 + turn % 2, "post light", 1, picture_format(list)),
            Slot::Display(turn) => (4 + turn % 2, "post display", 1, TextureFormat::Rgba8),
            Slot::Bloom(level) => (6 + level, "post bloom", 4 << level, picture_format(list)),
        };
        let desc = TextureDesc::target(label, self.size.map(|side| side.div_ceil(shrink)));
        let desc = desc.with_format(format).with_filter(Filter::Linear);
        keep_texture(&mut self.textures[index], desc, list)
    }
}

#[derive(Default)]
pub(super) struct GradeTable {
    texture: Option<TextureId>,
    baked: Option<Grade>,
    texels: Vec<[u8; 4]>,
}

impl GradeTable {
    pub(super) fn get(
        &mut self,
        grade: &Grade,
        list: &mut DrawList,
    ) -> Result<TextureId, GpuError> {
        let (grade, size) = (grade.clamped(), [Grade::SIDE * Grade::SIDE, Grade::SIDE]);
        let desc = TextureDesc::new("grade table", size).with_filter(Filter::Linear);
        let texture = keep_texture(&mut self.texture, desc, list)?;
        if grade.enabled && self.baked.replace(grade) != Some(grade) {
            grade.bake(&mut self.texels);
            list.write_texture(texture, TexelRect::whole(size), self.texels.as_flattened())?;
        }
        Ok(texture)
    }
}

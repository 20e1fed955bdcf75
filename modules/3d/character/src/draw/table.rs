//! A list of `vec4`s that a vertex shader reads from a texture.

use glam::Vec4;
use warpweft_backend_api::{DrawList, GpuError, TexelRect, TextureDesc, TextureFormat, TextureId};

/// The widest texture that WebGL2 promises. `skin.vert` has the same number.
const WIDTH: usize = 2048;

#[derive(Default)]
pub(super) struct Table {
    pub(super) texels: Vec<Vec4>,
    texture: Option<TextureId>,
}

impl Table {
    /// Its texture, which is made again after a lost context.
    pub(super) fn texture(
        &mut self,
        label: &'static str,
        list: &mut DrawList,
    ) -> Result<TextureId, GpuError> {
        let live = self.texture.filter(|&texture| list.texture(texture).is_some());
        live.map_or_else(|| self.upload(label, list), Ok)
    }

    /// Writes the texels as they now are, to a larger texture if need be.
    pub(super) fn upload(
        &mut self,
        label: &'static str,
        list: &mut DrawList,
    ) -> Result<TextureId, GpuError> {
        let rows = self.texels.len().div_ceil(WIDTH).max(1) as u32;
        let fits =
            |texture: &TextureId| list.texture(*texture).is_some_and(|it| it.size[1] >= rows);
        let texture = match self.texture.filter(fits) {
            Some(texture) => texture,
            None => {
                self.free(list);
                let desc = TextureDesc::new(label, [WIDTH as u32, rows.next_power_of_two()]);
                *self
                    .texture
                    .insert(list.create_texture(desc.with_format(TextureFormat::Rgba32Float))?)
            }
        };
        let (whole, rest) = self.texels.as_chunks::<WIDTH>();
        let full_rows = whole.len() as u32;
        list.write_texture(
            texture,
            TexelRect::new([0, 0], [WIDTH as u32, full_rows]),
            whole.as_flattened(),
        )?;
        if !rest.is_empty() {
            list.write_texture(
                texture,
                TexelRect::new([0, full_rows], [rest.len() as u32, 1]),
                rest,
            )?;
        }
        Ok(texture)
    }

    pub(super) fn free(&mut self, list: &mut DrawList) {
        if let Some(texture) = self.texture.take() {
            list.delete_texture(texture);
        }
    }
}

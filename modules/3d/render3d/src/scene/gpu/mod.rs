//! Everything of the renderer's that lives on the GPU. All of it is made on demand, so a lost context is
//! mended by starting afresh.

mod copies;
mod lookups;
mod programs;
mod shapes;
mod targets;

use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::{
    BufferDesc, BufferId, DrawList, Filter, GpuError, TexelRect, TextureDesc, TextureId, Wrap,
};

use copies::Copies;
pub(crate) use lookups::Lookups;
pub(crate) use programs::{Program, Programs};
pub(crate) use shapes::{Shape, Shapes};
pub(crate) use targets::{Picture, Targets, copy, covering, keep_texture, picture_format};

#[derive(Default)]
pub(crate) struct Resources {
    pub(crate) shapes: Shapes,
    pub(crate) images: Images,
    pub(crate) programs: Programs,
    pub(crate) targets: Targets,
    lookups: Option<Lookups>,
    instances: Option<BufferId>,
    /// The assets' count of changes at the last sweep.
    swept: u64,
}

impl Resources {
    /// Frees the copies of assets that have changed or gone.
    pub(crate) fn sweep(&mut self, assets: &Assets, list: &mut DrawList) {
        if std::mem::replace(&mut self.swept, assets.changes()) != assets.changes() {
            self.shapes.sweep(assets, list);
            self.images.0.sweep(assets, |made| _ = made.map(|id| list.delete_texture(id)));
        }
    }

    pub(crate) fn lookups(&mut self, list: &mut DrawList) -> Result<Lookups, GpuError> {
        Ok(match self.lookups {
            Some(lookups) => lookups,
            None => *self.lookups.insert(Lookups::new(list)?),
        })
    }

    /// Fills the one buffer that holds every pass's instances.
    pub(crate) fn upload_instances(
        &mut self,
        bytes: &[u8],
        list: &mut DrawList,
    ) -> Result<BufferId, GpuError> {
        let is_small =
            |id: &mut BufferId| list.buffer(*id).is_none_or(|desc| desc.size < bytes.len());
        if let Some(small) = self.instances.take_if(is_small) {
            list.delete_buffer(small);
        }
        let buffer = match self.instances {
            Some(buffer) => buffer,
            None => {
                let size = bytes.len().max(1 << 16).next_power_of_two();
                let desc = BufferDesc::vertices("3D instances", size).with_dynamic(true);
                *self.instances.insert(list.create_buffer(desc)?)
            }
        };
        list.write_buffer(buffer, 0, bytes).map(|()| buffer)
    }
}

#[derive(Default)]
pub(crate) struct Images(Copies<Result<TextureId, GpuError>>);

impl Images {
    /// An image's texture, once the image has loaded.
    pub(crate) fn get(
        &mut self,
        handle: &Handle<Image>,
        assets: &Assets,
        list: &mut DrawList,
    ) -> Result<Option<TextureId>, GpuError> {
        let upload = |image: &Image| {
            let desc = TextureDesc::new(handle.path().to_owned(), image.size());
            let texture = list.create_texture(
                desc.with_filter(Filter::Linear).with_wrap(Wrap::Repeat).with_mipmaps(true),
            )?;
            list.write_texture(texture, TexelRect::whole(image.size()), image.bytes())?;
            list.generate_mipmaps(texture).map(|()| texture)
        };
        self.0.get_or_make(handle, assets, upload).cloned().transpose()
    }
}

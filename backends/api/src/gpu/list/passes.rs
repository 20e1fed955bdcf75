//! Opening and closing passes.

use super::DrawList;
use crate::gpu::error::require;
use crate::gpu::pass::MAX_COLORS;
use crate::gpu::{Command, GpuError, PassDesc, Target, TexelRect, TextureFormat};

/// An open pass, which ends when this is dropped. Make and write resources before opening one.
#[derive(Debug)]
pub struct Pass<'a> {
    pub(super) list: &'a mut DrawList,
    pub(super) desc: PassDesc,
    pub(super) formats: [TextureFormat; MAX_COLORS],
    pub(super) samples: u32,
    size: [u32; 2],
}

/// What a pass needs to know of a texture or the screen.
#[derive(Clone, Copy)]
struct Surface<'a> {
    label: &'a str,
    size: [u32; 2],
    format: TextureFormat,
    samples: u32,
}

impl DrawList {
    /// Opens a pass, with the viewport and the scissor covering its attachments.
    pub fn begin_pass(&mut self, desc: PassDesc) -> Result<Pass<'_>, GpuError> {
        let count = desc.color_count;
        require!(
            count <= MAX_COLORS,
            Limit,
            "a pass has {count} colour attachments; use at most {MAX_COLORS}"
        );
        let clears = desc.colors().iter().filter_map(|color| color.clear);
        require!(
            clears.flatten().all(f32::is_finite) && desc.clear_depth().is_none_or(f32::is_finite),
            NotFinite,
            "a pass clears to NaN or infinity; clear to finite values"
        );
        require!(
            desc.clear_depth().is_none_or(|depth| (0.0..=1.0).contains(&depth)),
            OutOfRange,
            "a pass clears its depth to a value outside 0 to 1; clear to 1"
        );
        let formats = self.check_formats(&desc)?;
        let shows = written(&desc).any(|target| target == Target::Screen);
        // No texture can be as small as a screen with no pixels, so none is expected to be.
        let void = Some(self.screen_size()).filter(|size| shows && size.contains(&0));
        let (size, samples) = self.check_sizes(&desc, void)?;

        let pass = Pass { list: self, desc, formats, samples, size };
        if !pass.is_void() {
            if shows && pass.list.recorded_screen.replace(size) != Some(size) {
                pass.list.recording.push_plain(Command::ResizeScreen { size });
            }
            pass.list.recording.push_pass(desc, size);
        }
        Ok(pass)
    }

    fn check_formats(&self, desc: &PassDesc) -> Result<[TextureFormat; MAX_COLORS], GpuError> {
        let mut formats = [TextureFormat::Rgba8; MAX_COLORS];
        for (color, slot) in desc.colors().iter().zip(&mut formats) {
            let Surface { label, format, samples, size } = self.surface(color.target)?;
            require!(
                format.is_color(),
                Attachments,
                "{label:?} holds depth; attach it `with_depth`"
            );
            *slot = format;
            if let Some(into) = color.resolve {
                let into = self.surface(into)?;
                require!(
                    samples > 1
                        && (into.samples, into.format) == (1, format)
                        && (into.size == size || into.size.contains(&0)),
                    Attachments,
                    "{label:?} cannot be resolved to {:?}; resolve four samples to one, of the same size and format",
                    into.label
                );
            }
        }
        if let Some(depth) = desc.depth() {
            let Surface { label, format, .. } = self.surface(depth.into())?;
            require!(
                format == TextureFormat::Depth,
                Attachments,
                "{label:?} is {format:?}; attach a Depth texture"
            );
        }
        for (index, target) in written(desc).enumerate() {
            require!(
                written(desc).take(index).all(|earlier| earlier != target),
                Attachments,
                "a pass writes {:?} twice; give each attachment its own texture",
                self.surface(target)?.label
            );
        }
        Ok(formats)
    }

    fn check_sizes(
        &self,
        desc: &PassDesc,
        void: Option<[u32; 2]>,
    ) -> Result<([u32; 2], u32), GpuError> {
        let mut shape = None;
        for target in attached(desc) {
            let Surface { label, size, samples, .. } = self.surface(target)?;
            let size = void.unwrap_or(size);
            let first = *shape.get_or_insert((size, samples));
            require!(
                (size, samples) == first,
                Attachments,
                "{label:?} has the size and samples {:?} in a pass of {first:?}; make the attachments alike",
                (size, samples)
            );
        }
        Ok(shape.unwrap_or_default())
    }

    fn surface(&self, target: Target) -> Result<Surface<'_>, GpuError> {
        let Target::Texture(id) = target else {
            require!(
                self.screen.is_some(),
                TooEarly,
                "the screen has no size yet; call `begin_frame` first"
            );
            let (size, most) = (self.screen_size(), self.capabilities.max_texture_size);
            require!(
                size[0].max(size[1]) <= most,
                Limit,
                "the screen has the size {size:?}; keep each side within {most} pixels"
            );
            return Ok(Surface {
                label: "the screen",
                size,
                format: TextureFormat::Rgba8,
                samples: 1,
            });
        };
        let desc = &self.live_texture(id)?.desc;
        require!(
            desc.target,
            Usage,
            "texture {:?} cannot be drawn to; use `TextureDesc::target`",
            desc.label
        );
        Ok(Surface {
            label: &desc.label,
            size: desc.size,
            format: desc.format,
            samples: desc.samples,
        })
    }
}

impl Pass<'_> {
    /// The size of its attachments.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Maps clip space to a part of the attachments, for the draws that follow.
    pub fn set_viewport(&mut self, rect: TexelRect) -> Result<(), GpuError> {
        if self.is_void() {
            return Ok(());
        }
        require!(
            rect.clamped(self.size) == rect && !rect.size.contains(&0),
            OutOfRange,
            "the viewport {rect:?} is empty or leaves a pass of the size {:?}; keep it inside",
            self.size
        );
        self.list.recording.push_plain(Command::SetViewport { rect });
        Ok(())
    }

    /// Confines the draws that follow to a rectangle, which is cut to the attachments. `None` lifts that.
    pub fn set_scissor(&mut self, rect: Option<TexelRect>) {
        if !self.is_void() {
            let rect = rect.map_or(TexelRect::whole(self.size), |rect| rect.clamped(self.size));
            self.list.recording.push_plain(Command::SetScissor { rect });
        }
    }

    /// Whether it draws to a screen with no pixels, and so records nothing.
    pub(super) fn is_void(&self) -> bool {
        self.size.contains(&0)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        if !self.is_void() {
            self.list.recording.push_plain(Command::EndPass);
        }
    }
}

fn attached(desc: &PassDesc) -> impl Iterator<Item = Target> {
    desc.colors().iter().map(|color| color.target).chain(desc.depth().map(Target::Texture))
}

pub(super) fn written(desc: &PassDesc) -> impl Iterator<Item = Target> {
    attached(desc).chain(desc.colors().iter().filter_map(|color| color.resolve))
}

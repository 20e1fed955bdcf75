//! What turning things into instances needs.

use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::DrawList;

use super::queue::{Queue, Style};
use super::{Frame, Key, Look};
use crate::canvas::{Content, Recording, Stroke};
use crate::gpu::{Resources, Spot};
use crate::text::Shaper;
use crate::{Blend, Effect, Filter, Layer, Rect, Sorting};

pub(super) struct Painter<'a> {
    pub(super) assets: &'a Assets,
    pub(super) list: &'a mut DrawList,
    pub(super) resources: &'a mut Resources,
    pub(super) shaper: &'a mut Shaper,
    /// For images that name none.
    pub(super) filter: Filter,
    pub(super) sorting: Sorting,
}

impl Painter<'_> {
    #[inline]
    pub(super) fn spot(&mut self, image: &Handle<Image>) -> Option<Spot> {
        self.resources.sheets.image(image, self.assets, self.list)
    }

    /// The filter for a queue's images that name none. A render target's camera may snap where the
    /// window's does not.
    #[inline]
    pub(super) fn filter_in(&self, queue: &Queue) -> Filter {
        if queue.view.snap { Filter::Nearest } else { self.filter }
    }

    /// A style, unless its shader is still to come.
    #[inline]
    pub(super) fn style(
        &mut self,
        blend: Blend,
        effect: Option<&Effect>,
        clip: Option<Rect>,
    ) -> Option<Style> {
        let Some(effect) = effect else { return Some(Style { blend, effect: None, clip }) };
        let Resources { programs, sheets, .. } = self.resources;
        let shader = programs.effect(effect, self.assets, self.list);
        let shader = shader.map_err(|cause| sheets.refuse(effect.shader.path(), &cause)).ok()??;
        let params = effect.params.map(|number| if number.is_finite() { number } else { 0.0 });
        Some(Style { blend, effect: Some((shader, params)), clip })
    }

    /// Draws what systems put on the canvas, and empties it.
    pub(super) fn replay(&mut self, recording: &mut Recording, frame: &mut Frame) {
        for (Stroke { setting, content, .. }, instances) in recording.strokes() {
            let is_usable = setting.clip.is_none_or(|clip| clip.is_finite());
            let style = self
                .style(setting.blend, setting.effect.as_ref(), setting.clip)
                .filter(|_| is_usable);
            let Some((style, queue)) = style.zip(frame.queue(setting.layer)) else { continue };
            let by_y = self.sorting == Sorting::Y && setting.layer == Layer::World;
            queue.begin(
                Key::new(setting.depth, if by_y { setting.y } else { 0.0 }, u32::MAX),
                style,
            );

            let filter = setting.filter.unwrap_or(self.filter_in(queue));
            let at = glam::Affine2::from_translation;
            match content {
                Content::Figures => instances.iter().for_each(|&instance| queue.push(instance)),
                Content::Quads(image) => self.quads(instances, image.as_ref(), filter, queue),
                Content::Sprite(sprite, slice, place) => {
                    self.sprite(sprite, (slice.as_ref(), None), (place, 1.0), queue);
                }
                Content::BitmapText(origin, style, words) => {
                    self.bitmap_text(
                        &recording.words[words.clone()],
                        style,
                        (&at(*origin), 1.0),
                        filter,
                        queue,
                    );
                }
                Content::Text(place, style, words) => {
                    self.text(&recording.words[words.clone()], style, (place, 1.0), queue);
                }
            }
        }
        recording.clear();
    }

    fn quads(
        &mut self,
        quads: &[super::Instance],
        image: Option<&Handle<Image>>,
        filter: Filter,
        queue: &mut Queue,
    ) {
        let Some(image) = image else {
            return quads.iter().for_each(|quad| queue.push(quad.with_look(Look::SOLID)));
        };
        let Some(Spot { sheet, region }) = self.spot(image) else { return };
        queue.use_sheet(sheet);
        // So that the number in sight can change with no allocation.
        queue.instances.reserve(quads.len());
        for quad in quads {
            if let Some(part) = region.part(quad.look.given_region()) {
                queue.push(quad.with_look(Look::image(part, filter)));
            }
        }
    }
}

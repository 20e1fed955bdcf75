//! Showing the frames and the clips of an atlas.

use warpweft::anim::{Animator, AtlasFrame, Clip, Flipbook, SpriteAtlas};
use warpweft::prelude::*;
use warpweft::stage::Filter;

use super::{Exhibit, Medium};
use crate::Outcome;

/// The pixels between an atlas's frames.
const GAP: f32 = 4.0;

/// A frame or a clip that is on show.
#[derive(Component, Clone)]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) area: Rect,
    pub(super) image: Handle<Image>,
}

impl Exhibit<'_, '_> {
    /// In a window the clips play, above the frames.
    pub(super) fn add_atlas(&mut self, name: &str, mut atlas: SpriteAtlas) -> SystemResult {
        let plays = self.medium == Medium::Window && self.part.frame.is_none();
        let clips = if plays { add_loops(&mut atlas)? } else { Vec::new() };
        let count = atlas.frames().len();
        let frames = self.part.frame.map_or(0..count, |index| index..index + 1);
        let area = |frame: &AtlasFrame| frame.source_size.as_vec2();
        let total: f32 = atlas.frames().iter().map(|it| (area(it) + GAP).element_product()).sum();
        let mut shelves = Shelves { width: (total * 1.5).sqrt(), ..Shelves::default() };

        let mut cards = Vec::new();
        for (name, clip) in clips {
            let shown = clip.frames().map(|&index| &atlas.frames()[index]);
            let card = shelves.place(name, shown);
            cards.extend(card.map(|card| (card, 0, Animator::playing(clip.name().clone()))));
        }
        shelves.start_row();
        for (index, frame) in atlas.frames().iter().enumerate().take(frames.end).skip(frames.start)
        {
            let card = shelves.place(frame.name.to_string(), [frame]);
            cards.extend(card.map(|card| (card, index, Animator::default())));
        }
        let atlas = self.setup.services().get_mut::<Assets>()?.add(name, atlas);
        for ((card, place), frame, animator) in cards {
            let sprite = Sprite::default().with_filter(Filter::Nearest);
            let flipbook = Flipbook::new(atlas.clone()).with_frame(frame);
            self.setup.world().spawn((card, place, flipbook, animator, sprite));
        }
        Ok(())
    }
}

/// Adds an endless copy of each clip, or else one of all the timed frames, and gives each with its label.
fn add_loops(atlas: &mut SpriteAtlas) -> Outcome<Vec<(String, Clip)>> {
    let times = atlas.frames().iter().enumerate();
    let times = times.filter_map(|(index, it)| Some((index, it.milliseconds? as f32 / 1000.0)));
    let whole = Some(Clip::timed("all frames", times)).filter(|clip| clip.frames().len() > 1);
    let clips = if atlas.clips().is_empty() { whole.as_slice() } else { atlas.clips() };
    let endless = |(index, clip): (usize, &Clip)| {
        (clip.name().to_string(), clip.clone().with_passes(0).with_name(format!("loop {index}")))
    };
    let loops: Vec<_> = clips.iter().enumerate().map(endless).collect();
    loops.iter().try_for_each(|(_, clip)| atlas.add_clip(clip.clone()))?;
    Ok(loops)
}

/// Rows that fill from the left.
#[derive(Default)]
struct Shelves {
    width: f32,
    next: Vec2,
    bottom: f32,
}

impl Shelves {
    /// Makes room for some untrimmed frames that share a pivot, and gives that pivot's place.
    fn place<'a>(
        &mut self,
        name: String,
        frames: impl IntoIterator<Item = &'a AtlasFrame>,
    ) -> Option<(Card, Transform2d)> {
        let mut frames = frames.into_iter().peekable();
        let image = frames.peek()?.image.clone();
        let around = |it: &AtlasFrame| Rect {
            min: -it.origin(),
            max: it.source_size.as_vec2() - it.origin(),
        };
        let all = frames.map(around).reduce(|all, one| all.union(one))?;
        if self.next.x > self.width {
            self.start_row();
        }
        let area = Rect { min: self.next, max: self.next + all.size().round() };
        (self.next.x, self.bottom) = (area.max.x + GAP, self.bottom.max(area.max.y + GAP));
        Some((Card { name, area, image }, Transform2d::from(area.min - all.min)))
    }

    fn start_row(&mut self) {
        self.next = vec2(0.0, self.bottom);
    }
}

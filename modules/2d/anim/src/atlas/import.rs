//! From what files note to clips and pivots.

use std::collections::{BTreeMap, BTreeSet};

use glam::UVec2;
use warpweft_assets::{AssetFile, LoadError};

use crate::{AtlasFrame, Clip, Direction, Name, Slice, SliceKey, SpriteAtlas, Tag};

const MOST_CLIP_ITEMS: u64 = 1 << 20;
/// For a frame that has no time of its own.
const DEFAULT_MILLISECONDS: u32 = 100;
/// The clip of a file whose frames have times, but no tags.
const WHOLE: &str = "all";

/// An atlas that is being read.
#[derive(Default)]
pub(crate) struct Import {
    pub(crate) frames: Vec<AtlasFrame>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    animations: Vec<(Name, Vec<Name>)>,
    /// Each animation's index, and the frames that it has.
    listed: BTreeMap<Name, (usize, BTreeSet<Name>)>,
}

impl Import {
    /// Takes the tags and slices of the file whose frames are those from `first` on.
    pub(crate) fn annotate(
        &mut self,
        file: &AssetFile,
        first: usize,
        tags: Vec<Tag>,
        mut slices: Vec<Slice>,
    ) {
        let frames = &mut self.frames[first..];
        let has_pivot = |slice: &&Slice| slice.keys.iter().any(|key| key.pivot.is_some());
        if let Some(slice) = slices.iter().find(has_pivot) {
            for (index, frame) in frames.iter_mut().enumerate() {
                if let Some(&SliceKey { area, pivot: Some(pivot), .. }) = slice.at(index) {
                    let pixel = area.corner().as_vec2() + pivot.as_vec2();
                    frame.pivot = pixel / frame.source_size.max(UVec2::ONE).as_vec2();
                }
            }
        }
        for key in slices.iter_mut().flat_map(|slice| &mut slice.keys) {
            key.frame = key.frame.saturating_add(first);
        }
        self.slices.append(&mut slices);

        // An export of some of a sprite's frames still lists all its tags.
        for tag in tags {
            let Tag { name, from, to, .. } = &tag;
            let (count, held) = (frames.len(), *from..to.saturating_add(1).min(frames.len()));
            if held.is_empty() || *to >= count {
                file.warn(format_args!(
                    "tag `{name}` is of frames {from} to {to}, but there are {count}"
                ));
            }
            if !held.is_empty() {
                self.tags.push(Tag { from: first + held.start, to: first + held.end - 1, ..tag });
            }
        }
    }

    /// Each of several packs may list all of an animation, or only the part that it holds.
    pub(super) fn animate(&mut self, name: Name, mut frames: Vec<Name>) {
        let (index, listed) = (self.listed.entry(name.clone()))
            .or_insert_with(|| (self.animations.len(), BTreeSet::new()));
        frames.retain(|frame| !listed.contains(frame));
        listed.extend(frames.iter().cloned());
        match self.animations.get_mut(*index) {
            Some((_, known)) => known.append(&mut frames),
            None => self.animations.push((name, frames)),
        }
    }

    pub(crate) fn finish(self, file: &AssetFile) -> Result<SpriteAtlas, LoadError> {
        let mut atlas = SpriteAtlas { slices: self.slices, ..SpriteAtlas::new(self.frames) };
        let mut items = 0;
        for tag in &self.tags {
            let mut clip = clip_of(&atlas, &tag.name, tag.from..=tag.to, &mut items)?;
            if !tag.user_data.text.is_empty() {
                let starts_high =
                    matches!(tag.direction, Direction::Reverse | Direction::PingPongReverse);
                let start = if starts_high { tag.to - tag.from } else { 0 };
                clip = clip.with_marker(start, &tag.user_data.text);
            }
            atlas.clips.push(clip.with_direction(tag.direction).with_passes(tag.repeat));
        }
        for (name, frames) in &self.animations {
            let find = |frame: &Name| {
                atlas.find(frame).or_else(|| {
                    file.warn(format_args!(
                        "animation `{name}` lists `{frame}`, which is in no linked pack"
                    ));
                    None
                })
            };
            let found: Vec<_> = frames.iter().filter_map(find).collect();
            let clip = clip_of(&atlas, name, found.into_iter(), &mut items)?;
            atlas.clips.push(clip);
        }
        if atlas.clips().is_empty() && atlas.frames.iter().any(|it| it.milliseconds.is_some()) {
            let clip = clip_of(&atlas, &WHOLE.into(), 0..atlas.frames.len(), &mut items)?;
            atlas.clips.push(clip);
        }
        Ok(SpriteAtlas { tags: self.tags, ..atlas })
    }
}

/// `items` counts what all clips hold, since many tags may cover the same frames.
fn clip_of(
    atlas: &SpriteAtlas,
    name: &Name,
    frames: impl Iterator<Item = usize> + Clone,
    items: &mut u64,
) -> Result<Clip, LoadError> {
    let frames = frames.map(|index| (index, &atlas.frames[index]));
    *items += frames.clone().map(|(_, frame)| 1 + frame.markers.len() as u64).sum::<u64>();
    LoadError::check(*items, MOST_CLIP_ITEMS, "frames and markers in its clips")?;

    let timed = frames.clone().map(|(index, frame)| {
        (index, f64::from(frame.milliseconds.unwrap_or(DEFAULT_MILLISECONDS)) / 1_000.0)
    });
    let mut clip = Clip::exact(name.clone(), timed);
    for (position, (_, frame)) in frames.enumerate() {
        clip = frame.markers.iter().fold(clip, |clip, marker| clip.with_marker(position, marker));
    }
    Ok(clip)
}

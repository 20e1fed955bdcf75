//! The arithmetic of rectangles, with no widgets in it.

use glam::{Vec2, vec2};
use warpweft_stage::Rect;

pub(crate) fn has_area(rect: &Rect) -> bool {
    rect.size().min_element() > 0.0
}

/// With each side moved out, or for a negative length in.
pub(crate) fn grown(rect: Rect, by: f32) -> Rect {
    Rect { min: rect.min - by, max: rect.max + by }
}

pub(crate) fn moved(rect: Rect, by: Vec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}

/// A rectangle of a size, with these shares of the spare room to its left and above it.
pub(crate) fn placed(room: Rect, size: Vec2, shares: Vec2) -> Rect {
    let min = (room.min + (room.size() - size) * shares).round();
    Rect { min, max: min + size }
}

/// Moved as little as brings it inside. If it is too large, its top left corner is.
pub(super) fn kept_within(rect: Rect, room: Rect) -> Rect {
    let min = rect.min.min(room.max - rect.size()).max(room.min);
    Rect { min, max: min + rect.size() }
}

/// Under its owner, or above it if only there it fits, and inside the room. `align` is 0 to share
/// the owner's left edge, and 0.5 its middle.
pub(crate) fn beside(owner: Rect, size: Vec2, align: f32, room: Rect) -> Rect {
    let flips = owner.max.y + size.y > room.max.y && owner.min.y - size.y >= room.min.y;
    let x = owner.min.x + (owner.size().x - size.x) * align;
    let min = vec2(x, if flips { owner.min.y - size.y } else { owner.max.y }).round();
    kept_within(Rect { min, max: min + size }, room)
}

/// A picture's size at the largest whole scale that fits, or shrunk if none does.
pub(crate) fn whole_fit(size: Vec2, room: Vec2) -> Vec2 {
    let scale = (room.max(Vec2::ZERO) / size.max(Vec2::ONE)).min_element();
    (size * if scale < 1.0 { scale } else { scale.floor() }).round()
}

/// How far to scroll down so that a rectangle is in view. If it is too high, its top is.
pub(super) fn scroll_to_see(rect: Rect, view: Rect) -> f32 {
    (rect.max.y - view.max.y).max(0.0).min(rect.min.y - view.min.y)
}

/// The part of a scroll bar's track that stands for what is in view.
pub(crate) fn thumb(track: Rect, offset: f64, reach: f64, shortest: f32) -> Rect {
    let Vec2 { x: width, y: height } = track.size();
    let length = (height * height / (height + reach as f32)).max(shortest).min(height).round();
    placed(track, vec2(width, length), vec2(0.0, (offset / reach) as f32))
}

/// How far it is from one rectangle to another that lies in a direction along an axis. What is
/// off to the side counts as further.
pub(crate) fn distance_along(from: Rect, to: Rect, direction: Vec2) -> Option<f32> {
    let gaps = (to.min - from.max).max(from.min - to.max);
    let (along, across) = (direction.abs(), direction.perp().abs());
    let between = to.center() - from.center();
    // A pixel is allowed for rounding.
    let is_beyond = between.dot(direction) > 0.0 && gaps.dot(along) >= -1.0;
    let aside = 2.0 * gaps.dot(across).max(0.0) + 0.01 * between.dot(across).abs();
    is_beyond.then(|| gaps.dot(along) + aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Rect = Rect::new(0.0, 0.0, 400.0, 300.0);

    #[test]
    fn a_popup_goes_below_flips_upward_and_stays_on_screen() {
        let at = |x, y| beside(Rect::new(x, y, 50.0, 20.0), vec2(100.0, 80.0), 0.0, SCREEN).min;
        assert_eq!(at(10.0, 10.0), vec2(10.0, 30.0));
        assert_eq!(at(10.0, 250.0), vec2(10.0, 170.0));
        assert_eq!(at(350.0, 10.0), vec2(300.0, 30.0));
    }

    #[test]
    fn a_picture_takes_the_largest_whole_scale_or_shrinks() {
        assert_eq!(whole_fit(vec2(16.0, 8.0), vec2(63.0, 100.0)), vec2(48.0, 24.0));
        assert_eq!(whole_fit(vec2(16.0, 8.0), vec2(8.0, 100.0)), vec2(8.0, 4.0));
        assert_eq!(whole_fit(Vec2::ZERO, vec2(8.0, 8.0)), Vec2::ZERO);
    }

    #[test]
    fn scrolling_to_something_moves_as_little_as_shows_it() {
        let by = |y, height| scroll_to_see(Rect::new(0.0, y, 9.0, height), SCREEN);
        assert_eq!([by(100.0, 20.0), by(290.0, 20.0), by(-30.0, 20.0)], [0.0, 10.0, -30.0]);
        assert_eq!(by(50.0, 900.0), 50.0);
    }

    #[test]
    fn a_thumb_runs_the_length_of_its_track_and_is_never_too_short_to_hold() {
        assert_eq!(thumb(SCREEN, 0.0, 300.0, 24.0), Rect::new(0.0, 0.0, 400.0, 150.0));
        assert_eq!(thumb(SCREEN, 1e6, 1e6, 24.0), Rect::new(0.0, 276.0, 400.0, 24.0));
    }

    #[test]
    fn what_is_in_line_is_nearer_than_what_is_aside_and_nothing_behind_counts() {
        let from = Rect::new(0.0, 0.0, 10.0, 10.0);
        let down = |x, y| distance_along(from, Rect::new(x, y, 10.0, 10.0), Vec2::Y);
        assert!(down(0.0, 40.0).unwrap() < down(40.0, 12.0).unwrap());
        assert_eq!([down(0.0, -20.0), down(20.0, 3.0)], [None; 2]);
    }
}

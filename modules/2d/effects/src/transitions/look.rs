//! What a transition looks like, and how long it takes.

use std::fmt;
use std::sync::Arc;

use warpweft_assets::{Handle, Image};
use warpweft_options::options;
use warpweft_runtime::math::{clamp, smoothstep};
use warpweft_stage::{Color, Filter, Pen, Quad, Rect};

use super::{Toward, wipe};

/// A way to hide the screen and show it again. The default is a fade. Each time is in real seconds, and
/// is clamped from 0 to 60.
#[options]
#[derive(Clone, Debug)]
pub struct Transition {
    /// How long it takes to cover. A crossfade takes no time.
    #[default(0.35)]
    pub cover_seconds: f32,
    /// The least time for which it stays covered.
    #[default(0.1)]
    pub hold_seconds: f32,
    /// How long it takes to reveal.
    #[default(0.35)]
    pub reveal_seconds: f32,
    /// The colour of the cover.
    #[default(Color::BLACK)]
    pub color: Color,
    /// The side of a wipe's dots, in whole pixels of the screen layer from 1 to 64.
    #[default(1.0)]
    pub dot: f32,
    look: Look,
}

/// What a [game's own](Transition::own) transition is to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cover {
    /// The whole window, in the top scene's screen layer. It takes in any bars.
    pub area: Rect,
    /// How much of it to hide, from 0 to 1.
    pub amount: f32,
    /// Whether the amount is falling.
    pub revealing: bool,
    /// The transition's colour.
    pub color: Color,
}

#[derive(Clone, Default)]
enum Look {
    #[default]
    Fade,
    Crossfade,
    Wipe(Toward),
    Own(Arc<dyn Fn(&mut Pen<'_>, &Cover) + Send + Sync>),
}

impl Transition {
    /// To a colour and back.
    pub fn fade() -> Self {
        Self::default()
    }

    /// From the last frame before the change, straight to what follows.
    pub fn crossfade() -> Self {
        Self { look: Look::Crossfade, ..Self::default() }
    }

    /// A dithered edge that crosses the screen to cover it, and crosses the same way to reveal it.
    pub fn wipe(toward: Toward) -> Self {
        Self { look: Look::Wipe(toward), ..Self::default() }
    }

    /// One that the game paints in each frame.
    pub fn own(paint: impl Fn(&mut Pen<'_>, &Cover) + Send + Sync + 'static) -> Self {
        Self { look: Look::Own(Arc::new(paint)), ..Self::default() }
    }

    pub(super) fn captures(&self) -> bool {
        matches!(self.look, Look::Crossfade)
    }

    /// When it has covered, held and revealed, if nothing keeps it waiting.
    pub(super) fn moments(&self) -> [f32; 3] {
        let cover = if self.captures() { 0.0 } else { self.cover_seconds };
        let mut total = 0.0;
        [cover, self.hold_seconds, self.reveal_seconds].map(|seconds| {
            total += clamp(seconds, 0.0, 60.0);
            total
        })
    }

    /// For a player who wants it calm, what would move fades instead.
    pub(super) fn paint(
        &self,
        mut pen: Pen<'_>,
        cover: &Cover,
        is_calm: bool,
        pattern: &Handle<Image>,
        picture: Option<&Handle<Image>>,
    ) {
        let whole =
            |color: Color| {
                Quad::new(cover.area.center(), cover.area.size())
                    .with_color(color.faded(smoothstep(0.0, 1.0, cover.amount)))
            };
        match &self.look {
            Look::Wipe(toward) if !is_calm => {
                let dot = clamp(self.dot, 1.0, 64.0).round();
                wipe::paint(pen.with_filter(Filter::Nearest), cover, *toward, dot, pattern);
            }
            Look::Own(paint) if !is_calm => paint(&mut pen, cover),
            Look::Crossfade if picture.is_some() => pen.quads(picture).push(whole(Color::WHITE)),
            _ => pen.quads(None).push(whole(cover.color)),
        }
    }
}

impl fmt::Debug for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fade => f.write_str("Fade"),
            Self::Crossfade => f.write_str("Crossfade"),
            Self::Wipe(toward) => write!(f, "Wipe({toward:?})"),
            Self::Own(_) => f.write_str("Own"),
        }
    }
}

//! The colour of the hour.

use warpweft_climate::Daily;
use warpweft_options::options;
use warpweft_stage::{Blend, Canvas, Color};

use super::air::{Air, pen};

/// A colour that multiplies everything under it. It takes one draw, and none while it is white.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// The colour round the clock: blue by night, rose at dawn, white by day and amber at dusk.
    #[default(hours())]
    pub colors: Daily<Color>,
    /// What multiplies that in any weather of full intensity.
    #[default(Color::hex(0xc8d2e6))]
    pub overcast: Color,
    /// Where it comes in the world layer.
    #[default(50.0)]
    pub depth: f32,
}

fn hours() -> Daily<Color> {
    let keys = [
        (4.5, 0x8c9ad8),
        (6.0, 0xf2c4c0),
        (7.5, 0xfff4e4),
        (9.0, 0xffffff),
        (16.0, 0xffffff),
        (17.5, 0xffe9c4),
        (18.75, 0xffc8ac),
        (19.5, 0xd0a8cc),
        (20.5, 0x8c9ad8),
    ];
    Daily::new(keys.map(|(hour, color)| (hour * 60.0, Color::hex(color))))
        .expect("they are within a day")
}

impl Grade {
    pub(super) fn draw(&self, air: &Air, canvas: &mut Canvas) {
        let hour = <[u8; 4]>::from(self.colors.at(air.climate.day.minute()));
        let sky =
            <[u8; 4]>::from(Color::WHITE.lerp(self.overcast, air.climate.local.now().intensity()));
        let both = std::array::from_fn(|at| (u16::from(hour[at]) * u16::from(sky[at]) / 255) as u8);
        if Color::from(both) != Color::WHITE {
            pen(canvas, self.depth)
                .with_blend(Blend::Multiply)
                .quads(None)
                .push(air.wash(both.into()));
        }
    }
}

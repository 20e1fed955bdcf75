//! Mixing one pixel into another, with the editor's rounding.

/// How a layer's colours mix with those under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they have the editor's names")]
pub enum BlendMode {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

pub(super) type Pixel = [u8; 4];
type Rgb = [i32; 3];

impl BlendMode {
    pub(super) fn numbered(number: u16) -> Option<Self> {
        use BlendMode::*;
        #[rustfmt::skip]
        let modes = [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
            SoftLight, Difference, Exclusion, Hue, Saturation, Color, Luminosity, Addition,
            Subtract, Divide,
        ];
        modes.get(usize::from(number)).copied()
    }

    /// A grayscale sprite has no hues to mix, and the editor exports those modes as the normal one.
    pub(super) fn for_greys(self) -> Self {
        match self {
            Self::Hue | Self::Saturation | Self::Color | Self::Luminosity => Self::Normal,
            _ => self,
        }
    }

    /// Lays a row of pixels over another.
    pub(super) fn lay(self, under: &mut [Pixel], over: &[Pixel], opacity: u8) {
        for (under, &over) in under.iter_mut().zip(over) {
            let alpha = times(over[3].into(), opacity.into());
            if alpha == 0 {
                continue;
            }
            *under = match under[3] == 0 || alpha == 255 && self == Self::Normal {
                true => [over[0], over[1], over[2], alpha as u8],
                false => self.mix(*under, rgb(over), alpha),
            };
        }
    }

    fn mix(self, under: Pixel, over: Rgb, alpha: i32) -> Pixel {
        let (below, below_alpha) = (rgb(under), i32::from(under[3]));
        let total = alpha + below_alpha - times(below_alpha, alpha);
        let cover = |color: Rgb| zip(below, color, |from, to| from + (to - from) * alpha / total);
        let mut color = cover(over);
        if self != Self::Normal {
            // A mode has less effect where there is less under it to mix with.
            let mixed = cover(self.apply(below, over));
            for share in [below_alpha, times(below_alpha, alpha)] {
                color = zip(color, mixed, |from, to| from + times(to - from, share));
            }
        }
        [color[0] as u8, color[1] as u8, color[2] as u8, total as u8]
    }

    /// The colour that two opaque ones make.
    fn apply(self, under: Rgb, over: Rgb) -> Rgb {
        let each = |mix: fn(i32, i32) -> i32| zip(under, over, mix);
        let lit = |color: Unit, like: Rgb| with_luminosity(color, luminosity(unit(like)));
        let saturated = |color: Rgb, like: Rgb| with_saturation(unit(color), spread(unit(like)));
        match self {
            Self::Normal => over,
            Self::Multiply => each(times),
            Self::Screen => each(screen),
            Self::Overlay => each(|under, over| hard_light(over, under)),
            Self::Darken => each(i32::min),
            Self::Lighten => each(i32::max),
            Self::ColorDodge => each(|under, over| divided(under, 255 - over)),
            Self::ColorBurn => each(|under, over| 255 - divided(255 - under, over)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(|under, over| (under - over).abs()),
            Self::Exclusion => each(|under, over| under + over - 2 * times(under, over)),
            Self::Hue => lit(saturated(over, under), under),
            Self::Saturation => lit(saturated(under, over), under),
            Self::Color => lit(unit(over), under),
            Self::Luminosity => lit(unit(under), over),
            Self::Addition => each(|under, over| (under + over).min(255)),
            Self::Subtract => each(|under, over| (under - over).max(0)),
            Self::Divide => each(divided),
        }
    }
}

fn rgb([red, green, blue, _]: Pixel) -> Rgb {
    [red, green, blue].map(i32::from)
}

fn zip(a: Rgb, b: Rgb, mix: impl Fn(i32, i32) -> i32) -> Rgb {
    [mix(a[0], b[0]), mix(a[1], b[1]), mix(a[2], b[2])]
}

/// A product in which 255 stands for 1.
pub(super) fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divided(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - times(under, over)
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { times(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

fn soft_light(under: i32, over: i32) -> i32 {
    let (under, push) = (f64::from(under) / 255.0, 2.0 * f64::from(over) / 255.0 - 1.0);
    let room = match (push <= 0.0, under <= 0.25) {
        (true, _) => under * (1.0 - under),
        (false, true) => ((16.0 * under - 12.0) * under + 4.0) * under - under,
        (false, false) => under.sqrt() - under,
    };
    ((under + push * room) * 255.0 + 0.5) as i32
}

/// Channels from 0 to 1.
type Unit = [f64; 3];

fn unit(color: Rgb) -> Unit {
    color.map(|channel| f64::from(channel) / 255.0)
}

fn extremes([red, green, blue]: Unit) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn spread(color: Unit) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn luminosity([red, green, blue]: Unit) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn with_saturation(color: Unit, saturation: f64) -> Unit {
    let (least, most) = extremes(color);
    let mut saturated = color.map(|channel| match channel {
        _ if channel == least => 0.0,
        _ if channel == most => saturation,
        _ => (channel - least) * saturation / (most - least),
    });
    // The editor ranks the channels in a way that misses one of two equal neighbours at the bottom,
    // which keeps its value. Artists have painted to what they saw.
    if let Some(missed) = (0..2).find(|&at| color[at] == least && color[at + 1] == least) {
        saturated[missed] = least;
    }
    saturated
}

fn with_luminosity(color: Unit, wanted: f64) -> Rgb {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (grey, (least, most)) = (luminosity(color), extremes(color));
    if least < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most - grey));
    }
    color.map(|channel| ((255.0 * channel) as u8).into())
}

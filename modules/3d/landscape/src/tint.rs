//! Colours as files spell them.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_runtime::math::Vec3;

/// An sRGB colour, `0xRRGGBB`, which a file spells `"#rrggbb"`.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tint(pub u32);

impl Tint {
    /// Still in sRGB, from 0 to 1: kits mix colours as a painter would see them.
    pub(crate) fn rgb(self) -> Vec3 {
        self.channels() / 255.0
    }

    /// The same, from 0 to 255.
    pub(crate) fn channels(self) -> Vec3 {
        let [_, red, green, blue] = self.0.to_be_bytes().map(f32::from);
        Vec3::new(red, green, blue)
    }
}

impl TryFrom<String> for Tint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not a colour: write one as \"#7fb04a\""))
    }
}

impl From<Tint> for String {
    fn from(tint: Tint) -> Self {
        format!("#{:06x}", tint.0 & 0xff_ffff)
    }
}

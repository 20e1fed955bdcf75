//! Single values, from their text. So a number may be in quotes, and a whole one may have a point.

pub(in crate::read) trait Scalar: Sized {
    /// Ends "it must be".
    const EXPECTED: &'static str;

    fn from_text(text: &str) -> Option<Self>;
}

/// One that may be written as `null`.
impl<T: Scalar> Scalar for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn from_text(text: &str) -> Option<Self> {
        if text == "null" { Some(None) } else { T::from_text(text).map(Some) }
    }
}

impl Scalar for String {
    const EXPECTED: &'static str = "text";

    fn from_text(text: &str) -> Option<Self> {
        Some(text.into())
    }
}

impl Scalar for bool {
    const EXPECTED: &'static str = "true or false";

    fn from_text(text: &str) -> Option<Self> {
        let is = |word: &str| text.trim().eq_ignore_ascii_case(word);
        (is("1") || is("true")).then_some(true).or((is("0") || is("false")).then_some(false))
    }
}

impl Scalar for f64 {
    const EXPECTED: &'static str = "a number";

    fn from_text(text: &str) -> Option<Self> {
        text.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }
}

/// A length or a factor, which is small enough that sums and products of a few stay finite.
impl Scalar for f32 {
    const EXPECTED: &'static str = "a number of at most a billion";

    fn from_text(text: &str) -> Option<Self> {
        f64::from_text(text).filter(|number| number.abs() <= 1e9).map(|number| number as f32)
    }
}

impl Scalar for i64 {
    const EXPECTED: &'static str = "a whole number";

    fn from_text(text: &str) -> Option<Self> {
        let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e18;
        text.parse().ok().or_else(|| Some(f64::from_text(text).filter(is_whole)? as i64))
    }
}

macro_rules! narrow {
    ($($Integer:ty => $expected:literal),*) => {$(
        impl Scalar for $Integer {
            const EXPECTED: &'static str = $expected;

            fn from_text(text: &str) -> Option<Self> {
                i64::from_text(text)?.try_into().ok()
            }
        }
    )*};
}
narrow!(
    u8 => "a whole number from 0 to 255",
    i32 => "a whole number of 32 bits",
    u32 => "a whole number from 0 to 4294967295"
);

impl Scalar for [u8; 4] {
    const EXPECTED: &'static str = "a colour, as #RRGGBB or #AARRGGBB";

    fn from_text(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            3 => Some([g, b >> 4, b & 15, 15].map(|digit| digit * 17)),
            6 => Some([r, g, b, 255]),
            8 => Some([r, g, b, a]),
            _ => None,
        }
    }
}

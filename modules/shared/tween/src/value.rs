use warpweft_runtime::math::{
    DVec2, DVec3, IVec2, IVec3, Quat, UVec2, UVec3, Vec2, Vec3, Vec3A, Vec4,
};

/// A value that can be tweened: up to four numbers. Integers round to the nearest, and saturate.
/// They are exact up to 2⁵³.
pub trait Tweenable: Sized + 'static {
    /// Its numbers. Those that it does not need are 0.
    fn to_numbers(&self) -> [f64; 4];

    /// The value that has these numbers.
    fn from_numbers(numbers: [f64; 4]) -> Self;

    /// The value at a share of the way to another. An ease may ask for one below 0 or above 1.
    fn mix(&self, to: &Self, share: f32) -> Self {
        let (from, to, share) = (self.to_numbers(), to.to_numbers(), f64::from(share));
        Self::from_numbers([0, 1, 2, 3].map(|at| from[at] * (1.0 - share) + to[at] * share))
    }
}

macro_rules! numbers {
    ($($number:ty),* => $round:expr) => {$(
        impl Tweenable for $number {
            fn to_numbers(&self) -> [f64; 4] {
                [*self as f64, 0.0, 0.0, 0.0]
            }

            fn from_numbers([number, ..]: [f64; 4]) -> Self {
                $round(number) as Self
            }
        }
    )*};
}
numbers!(f32, f64 => std::convert::identity);
numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => f64::round);

macro_rules! lists {
    ($($list:ty: [$number:ty; $len:literal]),*) => {$(
        impl Tweenable for $list {
            fn to_numbers(&self) -> [f64; 4] {
                std::array::from_fn(|at| if at < $len { self[at].into() } else { 0.0 })
            }

            fn from_numbers(numbers: [f64; 4]) -> Self {
                std::array::from_fn::<$number, $len, _>(|at| {
<$number>::from_numbers([numbers[at]; 4])
}).into()
            }
        }
    )*};
}
lists!(Vec2: [f32; 2], Vec3: [f32; 3], Vec4: [f32; 4], DVec2: [f64; 2], DVec3: [f64; 3]);
lists!(Vec3A: [f32; 3], IVec2: [i32; 2], IVec3: [i32; 3], UVec2: [u32; 2], UVec3: [u32; 3]);
lists!([f32; 2]: [f32; 2], [f32; 3]: [f32; 3], [f32; 4]: [f32; 4]);
lists!([u8; 3]: [u8; 3], [u8; 4]: [u8; 4]);

impl Tweenable for Quat {
    fn to_numbers(&self) -> [f64; 4] {
        Vec4::from(*self).to_numbers()
    }

    fn from_numbers(numbers: [f64; 4]) -> Self {
        Self::from_vec4(Vec4::from_numbers(numbers))
    }

    /// By the shortest arc, at an even pace.
    fn mix(&self, to: &Self, share: f32) -> Self {
        if share == 1.0 { *to } else { self.slerp(*to, share) }
    }
}

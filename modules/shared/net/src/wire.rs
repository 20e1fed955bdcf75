//! Values as bytes, in a form that is easy to write again in another language.

/// A value that travels in messages. Numbers are big-endian, a `bool` is 0 or 1, an array is its
/// items, and a `Vec` or a `String` is a `u32` count and then its items or its UTF-8.
/// [`wire!`](crate::wire) implements it for a struct.
pub trait Wire: Sized {
    /// Appends the value.
    fn write(&self, out: &mut Vec<u8>);

    /// Takes a value off the front of `bytes`, which may come from anyone.
    ///
    /// # Errors
    /// If they are not such a value. A float must be finite.
    fn read(bytes: &mut &[u8]) -> Result<Self, WireError>;

    /// The value alone.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }

    /// The value that is the whole of `bytes`.
    ///
    /// # Errors
    /// As [`read`](Self::read), and if bytes are left over.
    fn from_bytes(mut bytes: &[u8]) -> Result<Self, WireError> {
        let value = Self::read(&mut bytes)?;
        finish(bytes).map(|()| value)
    }
}

/// Why bytes are not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// They end before the message does.
    #[error("the message is cut short")]
    CutShort,
    /// They go on after it.
    #[error("the message has {0} bytes too many")]
    LeftOver(usize),
    /// A value in it is not allowed, for this reason.
    #[error("{0}")]
    Invalid(&'static str),
}

/// Implements [`Wire`] for a struct, as its fields in the order given.
///
/// ```
/// use warpweft_net::{Wire, wire};
///
/// struct Score { team: u8, points: u16 }
/// wire!(Score { team, points });
///
/// assert_eq!(Score { team: 1, points: 258 }.to_bytes(), [1, 1, 2]);
/// ```
#[macro_export]
macro_rules! wire {
    ($name:ty { $($field:ident),+ $(,)? }) => {
        impl $crate::Wire for $name {
            fn write(&self, out: &mut ::std::vec::Vec<u8>) {
                $($crate::Wire::write(&self.$field, out);)+
            }

            fn read(bytes: &mut &[u8]) -> ::std::result::Result<Self, $crate::WireError> {
                Ok(Self { $($field: $crate::Wire::read(bytes)?),+ })
            }
        }
    };
}

pub(crate) fn require(holds: bool, reason: &'static str) -> Result<(), WireError> {
    if holds { Ok(()) } else { Err(WireError::Invalid(reason)) }
}

pub(crate) fn finish(rest: &[u8]) -> Result<(), WireError> {
    if rest.is_empty() { Ok(()) } else { Err(WireError::LeftOver(rest.len())) }
}

/// Writes a count and then what `items` writes, which returns that count.
pub(crate) fn write_counted(out: &mut Vec<u8>, items: impl FnOnce(&mut Vec<u8>) -> usize) {
    let start = out.len();
    0u32.write(out);
    let count = items(out) as u32;
    out[start..start + 4].copy_from_slice(&count.to_be_bytes());
}

pub(crate) fn write_list<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(T, &mut Vec<u8>),
) {
    write_counted(out, |out| items.into_iter().map(|item| write(item, out)).count());
}

/// A count of items that take a byte at least, so that a false one is refused at once.
pub(crate) fn read_count(bytes: &mut &[u8]) -> Result<usize, WireError> {
    let count = u32::read(bytes)? as usize;
    if count > bytes.len() { Err(WireError::CutShort) } else { Ok(count) }
}

pub(crate) fn read_bytes<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], WireError> {
    let count = read_count(bytes)?;
    bytes.split_off(..count).ok_or(WireError::CutShort)
}

macro_rules! numbers {
    ($($number:ty),* => $is_valid:expr) => {$(
        impl Wire for $number {
            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_be_bytes());
            }

            fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
                let (first, rest) = bytes.split_first_chunk().ok_or(WireError::CutShort)?;
                *bytes = rest;
                let number = Self::from_be_bytes(*first);
                require($is_valid(number), "a number is not finite").map(|()| number)
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, u128, i8, i16, i32, i64 => |_| true);
numbers!(f32, f64 => Self::is_finite);

impl Wire for bool {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        let byte = u8::read(bytes)?;
        require(byte < 2, "a flag is neither 0 nor 1").map(|()| byte == 1)
    }
}

impl Wire for String {
    fn write(&self, out: &mut Vec<u8>) {
        write_list(out, self.as_bytes(), u8::write);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        let text = str::from_utf8(read_bytes(bytes)?);
        text.map(Self::from).map_err(|_| WireError::Invalid("a text is not UTF-8"))
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        write_list(out, self, T::write);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        (0..read_count(bytes)?).map(|_| T::read(bytes)).collect()
    }
}

impl<T: Wire + Default, const N: usize> Wire for [T; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        let mut items = std::array::from_fn(|_| T::default());
        for item in &mut items {
            *item = T::read(bytes)?;
        }
        Ok(items)
    }
}

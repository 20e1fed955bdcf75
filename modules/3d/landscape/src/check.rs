//! Refusing numbers that are out of range, by the name of their field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// How far from the origin anything may be, in metres.
pub(crate) const WORLD: f64 = 1e9;

/// A field whose value is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("`{what}` {cause}")]
#[non_exhaustive]
pub struct FieldError {
    /// The way to it, such as `features[2].hill.radius`.
    pub what: String,
    /// What it is, and what it must be.
    pub cause: String,
}

impl FieldError {
    pub(crate) fn new(field: impl Display, fault: impl Display) -> Self {
        Self { what: field.to_string(), cause: fault.to_string() }
    }

    /// The same, seen from what holds the field.
    pub(crate) fn under(self, holder: impl Display) -> Self {
        Self { what: format!("{holder}.{}", self.what), ..self }
    }
}

pub(crate) type Checked = Result<(), FieldError>;

pub(crate) fn within<T>(field: impl Display, value: T, range: RangeInclusive<T>) -> Checked
where
    T: PartialOrd + Display,
{
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(FieldError::new(field, format_args!("is {value}; make it from {least} to {most}")))
}

pub(crate) fn counted(field: &str, count: usize, range: RangeInclusive<usize>) -> Checked {
    if range.contains(&count) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(FieldError::new(field, format_args!("has {count} items; give it from {least} to {most}")))
}

pub(crate) fn point(field: impl Display, at: DVec2) -> Checked {
    (0..2).try_for_each(|axis| within(format_args!("{field}[{axis}]"), at[axis], -WORLD..=WORLD))
}

pub(crate) fn points(field: &str, line: &[DVec2], least: usize) -> Checked {
    counted(field, line.len(), least..=1024)?;
    line.iter().enumerate().try_for_each(|(index, &at)| point(format_args!("{field}[{index}]"), at))
}

pub(crate) fn length(field: &str, meters: f32) -> Checked {
    within(field, meters, 0.01..=1e6)
}

pub(crate) fn height(field: impl Display, meters: f32) -> Checked {
    within(field, meters, -1e5..=1e5)
}

/// Checks each of a list, and names the one at fault by its index.
pub(crate) fn each<T>(field: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|error| error.under(format_args!("{field}[{index}]")))
    })
}

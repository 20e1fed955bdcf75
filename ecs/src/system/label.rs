use alloc::{string::String, sync::Arc, vec::Vec};
use core::any::{TypeId, type_name};
use core::fmt;

use super::function::SystemFunction;

/// What `before` and `after` refer to: a system's function, or the name of a system, set or phase.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub(crate) name: Arc<str>,
    /// Two closures can have one name.
    function: Option<TypeId>,
}

impl Label {
    pub(crate) fn named(name: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), function: None }
    }

    pub(super) fn of<F: 'static>() -> Self {
        Self { name: type_name::<F>().into(), function: Some(TypeId::of::<F>()) }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A name, or the function of a system. `M` only tells the two apart, and is inferred.
pub trait IntoLabel<M> {
    #[doc(hidden)]
    fn into_label(self) -> Label;
}

impl IntoLabel<()> for &str {
    fn into_label(self) -> Label {
        Label::named(self)
    }
}

impl IntoLabel<()> for String {
    fn into_label(self) -> Label {
        Label::named(self)
    }
}

impl<M, F: SystemFunction<M>> IntoLabel<(M,)> for F {
    fn into_label(self) -> Label {
        Label::of::<F>()
    }
}

/// The labels that a system, set or phase answers to, and those that it runs before and after.
#[derive(Clone, Default)]
pub(crate) struct Ordering {
    pub(crate) labels: Vec<Label>,
    pub(crate) before: Vec<Label>,
    pub(crate) after: Vec<Label>,
}

impl Ordering {
    pub(crate) fn of(label: Label) -> Self {
        Self { labels: alloc::vec![label], ..Self::default() }
    }
}

//! Buffers of vertices, instances and indices.

use std::borrow::Cow;

crate::slots::handle! {
    /// A buffer on the GPU.
    BufferId
}

/// The width of an index. The greatest value of each is reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexFormat {
    /// Two bytes.
    U16,
    /// Four bytes.
    U32,
}

impl IndexFormat {
    /// Its size in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::U16 => 2,
            Self::U32 => 4,
        }
    }
}

/// What a buffer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BufferKind {
    /// Vertices or instances.
    Vertices,
    /// Indices.
    Indices(IndexFormat),
}

/// A buffer to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferDesc {
    /// Names it in errors.
    pub label: Cow<'static, str>,
    /// What it holds.
    pub kind: BufferKind,
    /// Its size in bytes, which never changes.
    pub size: usize,
    /// A hint that it will be rewritten in most frames.
    pub dynamic: bool,
}

impl BufferDesc {
    /// `size` bytes of vertices or instances.
    pub fn vertices(label: impl Into<Cow<'static, str>>, size: usize) -> Self {
        Self { label: label.into(), kind: BufferKind::Vertices, size, dynamic: false }
    }

    /// `size` bytes of indices.
    pub fn indices(label: impl Into<Cow<'static, str>>, format: IndexFormat, size: usize) -> Self {
        Self { kind: BufferKind::Indices(format), ..Self::vertices(label, size) }
    }

    /// Sets [`dynamic`](Self::dynamic).
    pub fn with_dynamic(self, dynamic: bool) -> Self {
        Self { dynamic, ..self }
    }
}

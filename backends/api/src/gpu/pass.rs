//! Where a run of draws goes.

use super::TextureId;

pub(super) const MAX_COLORS: usize = 4;

/// Something to draw to or read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// What the window shows. It keeps its picture until its size changes.
    Screen,
    /// A texture.
    Texture(TextureId),
}

impl Target {
    /// A small number that no other live target has, for a backend's tables.
    pub fn index(self) -> usize {
        match self {
            Self::Screen => 0,
            Self::Texture(id) => id.index() + 1,
        }
    }
}

impl From<TextureId> for Target {
    fn from(texture: TextureId) -> Self {
        Self::Texture(texture)
    }
}

/// Where one output of a shader goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColorAttachment {
    /// What is drawn to.
    pub target: Target,
    /// What it is filled with first. With `None` it keeps what it holds.
    pub clear: Option<[f32; 4]>,
    /// Where the samples of a multisampled target are averaged to when the pass ends.
    pub resolve: Option<Target>,
}

/// The attachments of a pass, all of one size. They keep what they hold unless told to clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassDesc {
    colors: [ColorAttachment; MAX_COLORS],
    /// May pass the length of `colors`, for the draw list to refuse.
    pub(super) color_count: usize,
    depth: Option<TextureId>,
    clear_depth: Option<f32>,
}

impl PassDesc {
    const EMPTY: Self = Self {
        colors: [ColorAttachment { target: Target::Screen, clear: None, resolve: None };
            MAX_COLORS],
        color_count: 0,
        depth: None,
        clear_depth: None,
    };

    /// A pass to a texture or the screen.
    pub fn new(target: impl Into<Target>) -> Self {
        Self::EMPTY.with_color(target)
    }

    /// A pass with no colour attachment.
    pub fn depth_only(depth: TextureId) -> Self {
        Self::EMPTY.with_depth(depth)
    }

    /// Adds a colour attachment, for the shader's next output. There can be four.
    pub fn with_color(mut self, target: impl Into<Target>) -> Self {
        self.color_count += 1;
        self.edit_last(|color| color.target = target.into())
    }

    /// Clears the colour attachment that was added last.
    pub fn with_clear(self, rgba: [f32; 4]) -> Self {
        self.edit_last(|color| color.clear = Some(rgba))
    }

    /// Resolves the colour attachment that was added last.
    pub fn with_resolve(self, into: impl Into<Target>) -> Self {
        self.edit_last(|color| color.resolve = Some(into.into()))
    }

    /// Sets the depth attachment. The screen has none of its own.
    pub fn with_depth(self, depth: TextureId) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Clears the depth attachment, usually to 1.
    pub fn with_clear_depth(self, depth: f32) -> Self {
        Self { clear_depth: Some(depth), ..self }
    }

    /// The colour attachments.
    pub fn colors(&self) -> &[ColorAttachment] {
        &self.colors[..self.color_count.min(MAX_COLORS)]
    }

    /// The depth attachment.
    pub fn depth(&self) -> Option<TextureId> {
        self.depth
    }

    /// What the depth attachment is filled with first.
    pub fn clear_depth(&self) -> Option<f32> {
        self.depth.and(self.clear_depth)
    }

    fn edit_last(mut self, edit: impl FnOnce(&mut ColorAttachment)) -> Self {
        if let Some(color) = self.colors.get_mut(self.color_count.wrapping_sub(1)) {
            edit(color);
        }
        self
    }
}

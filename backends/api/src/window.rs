//! How a game wants its window.

use crate::BackendError;

/// The name, size and icon of a game's window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Keeps this game's saved files apart from other games'.
    pub id: String,
    /// The text in the title bar.
    pub title: String,
    /// The size at the start, in logical pixels. The default is 1280 by 720.
    pub size: [u32; 2],
    /// The picture in the title bar and the task bar.
    pub icon: Option<Icon>,
    /// Whether the user can resize the window. The default is true.
    pub resizable: bool,
    /// Whether to start by filling the screen.
    pub fullscreen: bool,
    /// Whether frames wait for the display. The default is true.
    pub vsync: bool,
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self {
            id: "warpweft".into(),
            title: "Warpweft".into(),
            size: [1280, 720],
            icon: None,
            resizable: true,
            fullscreen: false,
            vsync: true,
        }
    }
}

impl WindowOptions {
    /// Sets [`id`](Self::id).
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Sets [`title`](Self::title).
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets [`size`](Self::size).
    pub fn with_size(self, size: [u32; 2]) -> Self {
        Self { size, ..self }
    }

    /// Sets [`icon`](Self::icon).
    pub fn with_icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets [`resizable`](Self::resizable).
    pub fn with_resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// Sets [`fullscreen`](Self::fullscreen).
    pub fn with_fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Sets [`vsync`](Self::vsync).
    pub fn with_vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }
}

/// A window's picture. Backends scale it to the sizes that they need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    size: [u32; 2],
    rgba: Vec<u8>,
}

impl Icon {
    /// An icon from rows of RGBA bytes, top row first, with straight alpha.
    pub fn new(size: [u32; 2], rgba: impl Into<Vec<u8>>) -> Result<Self, BackendError> {
        let (rgba, [width, height]) = (rgba.into(), size);
        if rgba.is_empty() || rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(BackendError::InvalidOption(format!(
                "an icon of {width} by {height} has {} bytes; give it one or more pixels of four bytes each",
                rgba.len()
            )));
        }
        Ok(Self { size, rgba })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}

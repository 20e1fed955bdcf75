//! What a layout depends on, beside the widgets.

use std::sync::Arc;

use warpweft_assets::{Assets, Revision};
use warpweft_i18n::Languages;
use warpweft_runtime::Window;
use warpweft_runtime::math::clamp;
use warpweft_stage::{Rect, Stage};

use crate::Theme;

#[derive(Default)]
pub(crate) struct Setting {
    pub(crate) screen: Rect,
    pub(crate) is_touch: bool,
    /// A copy of the world's.
    pub(crate) theme: Arc<Theme>,
    /// The pixels in a unit.
    pub(crate) scale: f32,
    language: u64,
    fonts: Vec<Option<Revision>>,
    /// Goes up whenever everything must be measured again.
    pub(crate) epoch: u64,
    /// The icons' pictures, as a change of one changes the size of a text.
    icons: Vec<Option<[u32; 2]>>,
}

impl Setting {
    pub(crate) fn take_in(
        &mut self,
        theme: &Theme,
        window: &Window,
        languages: &Languages,
        stage: &mut Stage,
        assets: &Assets,
    ) {
        let scale = clamp(theme.scale, 0.25, 8.0) * window.pixel_ratio();
        let own = [&theme.font, &theme.bold_font, &theme.italic_font].into_iter().flatten();
        let fonts = own.chain(&*stage.fallback_fonts_mut()).map(|font| assets.revision(font));
        let icons = theme.icons.iter().map(|(_, icon)| Some(assets.get(icon.image()?)?.size()));
        if (scale, languages.revision()) != (self.scale, self.language)
            || *theme != *self.theme
            || fonts.clone().ne(self.fonts.iter().copied())
            || icons.clone().ne(self.icons.iter().copied())
        {
            (self.scale, self.language) = (scale, languages.revision());
            (self.fonts, self.icons) = (fonts.collect(), icons.collect());
            self.theme = Arc::new(theme.clone());
            self.epoch += 1;
        }
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.screen.size().x < self.theme.narrow * self.scale
    }
}

//! An Aseprite file as an atlas. The atlas and its pages are separate assets, and each works out the
//! same layout from the file's outline.

use glam::UVec2;
use warpweft_assets::{AssetFile, Image, LoadError};

use super::compose::{Canvas, Plan};
use super::parse::Outline;
use crate::atlas::Import;
use crate::{Aseprite, AsepriteLayer, AtlasFrame, PixelRect, SpriteAtlas};

/// Every GPU takes a texture of this side. Pages are larger only if a frame is.
const SIDE: u32 = 2_048;
/// Each reads the outline again.
const MOST_PAGES: u64 = 256;
const MOST_PIXELS: u64 = 1 << 27;
const MOST_PAINT: u64 = 1 << 29;

/// Trimmed frames, in order along shelves.
pub(super) struct Pages {
    sizes: Vec<UVec2>,
    places: Vec<Place>,
}

struct Place {
    page: usize,
    on_page: PixelRect,
    on_canvas: PixelRect,
}

impl Pages {
    pub(super) fn lay_out(sprite: &Aseprite) -> Result<Self, LoadError> {
        let (mut trims, mut paint) = (Vec::new(), 0);
        for frame in 0..sprite.frames.len() {
            let plan = Plan::new(sprite, frame, &AsepriteLayer::is_shown)?;
            paint += plan.cost();
            trims.push(plan.area().unwrap_or_default());
        }
        LoadError::check(paint, MOST_PAINT, "pixels to paint in all its frames")?;

        let most = trims.iter().map(PixelRect::size).fold(UVec2::splat(SIDE), UVec2::max);
        // Rather wider than square, since the ends of shelves go unused.
        let width =
            (trims.iter().map(PixelRect::pixels).sum::<u64>() * 2).isqrt().min(most.x.into());
        let mut pages = Self { sizes: Vec::new(), places: Vec::new() };
        let (mut size, mut next) = (UVec2::ZERO, UVec2::ZERO);
        for trim in trims {
            if u64::from(next.x + trim.width) > width {
                next = UVec2::new(0, size.y);
            }
            if next.y + trim.height > most.y {
                pages.sizes.push(size);
                (size, next) = (UVec2::ZERO, UVec2::ZERO);
            }
            let on_page = PixelRect { x: next.x as i32, y: next.y as i32, ..trim };
            pages.places.push(Place { page: pages.sizes.len(), on_page, on_canvas: trim });
            size = size.max(next + trim.size());
            next.x += trim.width;
        }
        pages.sizes.push(size.max(UVec2::ONE));
        LoadError::check(pages.sizes.len() as u64, MOST_PAGES, "pages in its atlas")?;
        let pixels = pages.sizes.iter().map(|size| u64::from(size.element_product())).sum();
        LoadError::check(pixels, MOST_PIXELS, "pixels in its atlas")?;
        Ok(pages)
    }

    pub(super) fn paint(&self, page: usize, outline: Outline<'_>) -> Result<Image, LoadError> {
        let size = self.sizes.get(page).ok_or_else(|| {
            let last = self.sizes.len() - 1;
            LoadError::Invalid(format!("it has no page {page}; its pages are 0 to {last}"))
        })?;
        let frames = (self.places.iter().enumerate())
            .filter(|(_, place)| place.page == page && place.on_page.pixels() > 0);
        let sprite = outline.unpack(frames.clone().map(|(frame, _)| frame))?;
        let mut sheet = Canvas::new(PixelRect::new(0, 0, size.x, size.y));
        for (frame, place) in frames {
            let mut canvas = Canvas::new(place.on_canvas);
            Plan::new(&sprite, frame, &AsepriteLayer::is_shown)?.paint(&mut canvas);
            for (to, from) in sheet.rows_of(place.on_page).zip(canvas.rows()) {
                to.copy_from_slice(from);
            }
        }
        Image::from_bytes(size.x, size.y, sheet.into_bytes())
    }

    pub(super) fn into_atlas(
        self,
        sprite: Aseprite,
        file: &AssetFile,
    ) -> Result<SpriteAtlas, LoadError> {
        let name = file.path().rsplit('/').next().unwrap_or_default();
        let images: Vec<_> =
            (0..self.sizes.len()).map(|page| file.load(&format!("{name}?page={page}"))).collect();
        let mut import = Import::default();
        for (index, (place, frame)) in self.places.iter().zip(&sprite.frames).enumerate() {
            let notes = frame.cels.iter().filter_map(|cel| cel.user_data.as_ref());
            let texts = notes.map(|notes| &notes.text).filter(|text| !text.is_empty());
            import.frames.push(AtlasFrame {
                name: index.to_string().into(),
                trimmed: place.on_canvas.size() != sprite.size,
                offset: place.on_canvas.corner(),
                source_size: sprite.size,
                milliseconds: Some(frame.milliseconds),
                markers: texts.cloned().collect(),
                ..AtlasFrame::new(images[place.page].clone(), place.on_page)
            });
        }
        import.annotate(file, 0, sprite.tags, sprite.slices);
        import.finish(file)
    }
}

//! Drawing a document into a PNG.

use std::fs;
use std::io::Write;
use std::path::Path;

use warpweft::math::UVec2;
use warpweft::prelude::*;

use crate::document::{Contents, Document};
use crate::exhibit::{self, Medium};
use crate::{Outcome, Part, turntable};

/// The picture is drawn in squares of this side, so it may be larger than any texture.
const WINDOW: u32 = 1024;
const LONGEST_SIDE: u32 = 32_768;

pub(crate) fn render(document: Document, part: &Part, out: &Path) -> Outcome {
    exhibit::check(&document, part)?;
    if out.canonicalize().is_ok_and(|out| out == document.root.join(&document.path)) {
        return Err("the picture would replace it; give `--out` another name".into());
    }
    let file = match document.contents {
        Contents::Sprite(sprite) => {
            let image = sprite.image(part.frame.unwrap_or(0))?;
            encode(image.size().into(), |rows| Ok(rows.write_all(image.bytes())?))?
        }
        Contents::Model(model) => {
            let pixels = turntable::picture(&document.path, *model, &part.posing)?;
            encode(UVec2::splat(turntable::SIDE), |rows| Ok(rows.write_all(&pixels)?))?
        }
        _ => draw(document, part)?,
    };
    Ok(fs::write(out, file).map_err(|error| format!("cannot write {}: {error}", out.display()))?)
}

fn encode(size: UVec2, write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    write(&mut rows)?;
    rows.finish()?;
    writer.finish()?;
    Ok(file)
}

fn draw(document: Document, part: &Part) -> Outcome<Vec<u8>> {
    let camera = Camera::default().with_snap(true).with_background(Color::TRANSPARENT);
    let stage = StageModule::default().with_camera(camera).with_upload_limit(usize::MAX);
    let engine = exhibit::engine(document, part, Medium::Picture, stage);
    let mut engine = engine.start(Miniquad::offscreen([WINDOW; 2])?)?;
    let area = loop {
        engine.frame(0.0);
        engine.services().get::<Jobs>()?.wait();
        if let Some(area) = exhibit::area(engine.world()?, engine.services().get()?) {
            break area;
        }
    };
    let size = area.size().as_uvec2().max(UVec2::ONE);
    if size.max_element() > LONGEST_SIDE {
        let UVec2 { x, y } = size;
        let limit = format!("a picture's side has at most {LONGEST_SIDE}; use `view`");
        return Err(format!("it covers {x} by {y} pixels, and {limit}").into());
    }

    encode(size, |rows| {
        for top in (0..size.y).step_by(WINDOW as usize) {
            let squares = (0..size.x).step_by(WINDOW as usize).map(|left| {
                let corner = area.min + UVec2::new(left, top).as_vec2();
                engine.world_mut()?.resource_mut::<Camera>()?.position =
                    corner + WINDOW as f32 / 2.0;
                engine.frame(0.0);
                Ok(engine.screenshot()?.rgba)
            });
            let squares = squares.collect::<Outcome<Vec<_>>>()?;
            for y in 0..(size.y - top).min(WINDOW) as usize {
                let side = WINDOW as usize;
                let row = squares.iter().flat_map(|rgba| &rgba.as_chunks().0[y * side..][..side]);
                let row: Vec<_> = row.take(size.x as usize).map(straight).collect();
                rows.write_all(row.as_flattened())?;
            }
        }
        Ok(())
    })
}

/// Undoes premultiplied alpha.
fn straight(&pixel @ [red, green, blue, alpha]: &[u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == u8::MAX {
        return pixel;
    }
    let part = |channel: u8| (f32::from(channel) * 255.0 / f32::from(alpha)).round() as u8;
    [part(red), part(green), part(blue), alpha]
}

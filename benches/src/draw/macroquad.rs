//! macroquad: a `Vec` of sprites and one texture, with draw calls as large as its indices allow.

use macroquad::prelude::*;
use warpweft_ecs::SystemResult;

use super::process::{Order, next_order, tell};
use super::scene::{self, Report, SIDE, WINDOW};

const QUADS_A_CALL: usize = 16_000;

#[allow(clippy::unnecessary_wraps, reason = "it has the signature of the other player")]
pub(super) fn play(sprites: usize) -> SystemResult {
    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: QUADS_A_CALL * 4,
        draw_call_index_capacity: QUADS_A_CALL * 6,
        ..Default::default()
    };
    let window = &mut conf.miniquad_conf;
    [window.window_width, window.window_height] = WINDOW.map(|side| side as i32);
    window.platform.swap_interval = Some(0);

    macroquad::Window::from_config(conf, async move {
        let texture = Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &scene::image());
        texture.set_filter(FilterMode::Nearest);
        let prepared =
            |mover: scene::Mover| (mover.position, mover.velocity, Color::from(mover.tint));
        let mut movers: Vec<_> = scene::movers(sprites).map(prepared).collect();
        while let Some(order) = next_order() {
            clear_background(BLACK);
            for (position, velocity, tint) in &mut movers {
                scene::advance(position, velocity);
                draw_texture(&texture, position[0], position[1], *tint);
            }
            if order == Order::Report {
                let picture = get_screen_data();
                let rows = picture.bytes.chunks(WINDOW[0] as usize * 4).rev();
                tell(Report::new(movers.iter().map(|mover| mover.0), rows));
            }
            next_frame().await;
        }
    });
    Ok(())
}

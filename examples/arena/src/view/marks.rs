//! What is drawn about each fighter: a shadow, a name, health, a shield, and the player's own sights.

use warpweft::anim::{Humanoid, PosePlayer};
use warpweft::math::Affine2;
use warpweft::net::client::Client;
use warpweft::prelude::*;
use warpweft::stage::{Group, Pen, Quad};

use super::fighters::Ghost;
use super::lettering::Lettering;
use super::{Figure, LIFT, MARKS, SCALE, TAGS};
use crate::client::controls::Blaster;
use crate::look::palette::{GOLD, INK, MINT, MIST, SNOW};
use crate::look::sparks;
use crate::rules::{Doing, HEALTH, Thing};

const BAR: Vec2 = vec2(17.0, 1.8);

pub(super) fn draw(
    (figures, ghosts): (Query<(&Figure, &PosePlayer)>, Query<(&Transform2d, &Group), With<Ghost>>),
    (client, blaster, lettering): (Outside<Client>, Res<Blaster>, Res<Lettering>),
    (spot, mut canvas): (Res<sparks::Spot>, OutsideMut<Canvas>),
) {
    for (ghost, _) in ghosts.iter().filter(|(_, group)| group.visible) {
        let mut pen = canvas.pen(Layer::World).with_depth(TAGS);
        lettering.name(&mut pen, ghost.position + vec2(0.0, 7.0), 3.8, MINT, 0.5, "server");
        oval(&mut canvas.pen(Layer::World).with_depth(MARKS), ghost.position, 7.0, MINT.faded(0.6));
    }
    for (figure, player) in &figures {
        let Thing { at, team, doing, is_shielded, .. } = figure.thing;
        let mut floor = canvas.pen(Layer::World).with_depth(MARKS);
        floor.shape(
            &Shape::ellipse(7.0, 3.2).with_fill(INK.faded(0.6)),
            Affine2::from_translation(at),
        );
        if doing == Doing::Down {
            continue;
        }
        oval(&mut floor, at, 8.5, if figure.is_mine { GOLD } else { team.color().faded(0.55) });

        let mut glow = canvas.pen(sparks::GLOW);
        if is_shielded {
            glow.circle(at - vec2(0.0, 12.0), 16.0, team.color().faded(0.14));
            glow.ring(at - vec2(0.0, 12.0), 16.0, 0.7, team.light().faded(0.6));
        }
        if let Some(arm) = player.joint(Humanoid::NEAR_FOREARM).filter(|_| figure.recoil > 0.5) {
            let muzzle = at + (arm.start + arm.direction * 32.0) * SCALE;
            let flare =
                Quad::new(muzzle, vec2(26.0, 16.0) * figure.recoil).with_direction(arm.direction);
            glow.quads(Some(&spot.0)).extend([team.light(), SNOW].map(|it| flare.with_color(it)));
        }

        let mut pen = canvas.pen(Layer::World).with_depth(TAGS).with_y(at.y);
        tag(&mut pen, figure, &lettering);
        if let Some(prediction) = client.prediction().filter(|_| figure.is_mine) {
            let wait =
                f32::from(prediction.state().cooldown) / f32::from(prediction.rules().cooldown);
            if wait > 0.0 {
                pen.rect(Rect::around(at + vec2(0.0, 7.0), vec2(BAR.x * wait, 1.0)), GOLD);
            }
            sights(&mut pen, at + LIFT + blaster.aim);
        }
    }
}

fn oval(pen: &mut Pen, at: Vec2, radius: f32, color: Color) {
    let oval = Shape::ellipse(radius, radius / 2.0).with_fill(Color::TRANSPARENT);
    pen.shape(&oval.with_outline(color, 0.8), Affine2::from_translation(at));
}

fn tag(pen: &mut Pen, figure: &Figure, lettering: &Lettering) {
    let Thing { at, team, number: health, is_away, .. } = figure.thing;
    let bar = Rect::around(at - vec2(0.0, 29.5), BAR);
    let part = |health: f32| {
        let share = (health / f32::from(HEALTH)).clamp(0.0, 1.0);
        Rect::new(bar.min.x, bar.min.y, BAR.x * share, BAR.y)
    };
    pen.rect(Rect::around(bar.center(), BAR + 1.3), INK);
    pen.rect(part(figure.old_health), SNOW);
    pen.rect(part(health as f32), team.color());
    let color = if is_away { MIST } else { figure.ink() };
    lettering.name(pen, bar.center() - vec2(0.0, 4.6), 4.4, color, 0.5, &figure.name);
}

fn sights(pen: &mut Pen, at: Vec2) {
    for (width, color) in [(1.5, INK.faded(0.6)), (0.7, SNOW)] {
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            pen.line(at + way * 2.0, at + way * 4.5, width, color);
        }
    }
}

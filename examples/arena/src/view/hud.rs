//! The score and the clock, the latest knockouts, and how the connection stands.

use std::time::Duration;

use warpweft::net::client::{Client, ClientStatus};
use warpweft::prelude::*;
use warpweft::stage::{Pen, TextAlign, TextStyle};

use super::lettering::{Lettering, note, plate};
use super::{Figure, ROOMY_WIDTH};
use crate::client::Board;
use crate::client::touch::{self, Spot};
use crate::look::Team;
use crate::look::palette::{GOLD, INK, MINT, MIST, SNOW};
use crate::rules::{Doing, ROUND};

const FEED_SECONDS: f64 = 6.0;
const WELCOME_SECONDS: f64 = 1.5;
const HINT_SECONDS: f64 = 8.0;
const FOR_KEYS: [&str; 2] = ["WASD: move   Click: fire   Space: dash", "Tab: scores   P: panel"];
const FOR_FINGERS: [&str; 2] = ["Left thumb: move   Right thumb: fire", "Tap the ping: panel"];

pub(super) fn draw(
    (client, clock, camera): (Outside<Client>, Outside<Clock>, Res<Camera>),
    (board, lettering, figures): (Res<Board>, Res<Lettering>, Query<&Figure>),
    (raw, mut canvas): (Outside<RawInput>, OutsideMut<Canvas>),
) {
    let (screen, now) = (camera.screen_view().visible(), clock.elapsed());
    let mut hud = Hud { pen: canvas.pen(Layer::Screen), screen, lettering: &lettering };
    if client.status() != ClientStatus::Playing {
        hud.pen.rect(screen, INK.faded(0.45));
    }
    hud.score(&board, board.time_left(&client).unwrap_or(ROUND));
    if screen.size().x >= ROOMY_WIDTH {
        hud.feed(&board, &figures, now);
    }

    let is_down = figures.iter().any(|it| it.is_mine && it.thing.doing == Doing::Down);
    hud.signal(&client);
    if now < HINT_SECONDS || is_down {
        hud.hint(touch::is_in_use(&raw, &camera));
    }
    match (client.status(), client.error()) {
        (ClientStatus::Playing, _)
            if board.resumed_at.is_some_and(|at| now < at + WELCOME_SECONDS) =>
        {
            hud.banner("RECONNECTED", MINT, "You have your fighter back");
        }
        (ClientStatus::Playing, _) if is_down && !board.round.is_over => {
            hud.banner("KNOCKED OUT", SNOW, "You will be back in a moment");
        }
        (ClientStatus::Playing, _) => {}
        (_, None) => hud.banner("CONNECTING", SNOW, "Looking for the server"),
        (ClientStatus::Stopped, Some(error)) => {
            hud.banner("CANNOT JOIN", Team::Ember.color(), error)
        }
        (_, Some(error)) => hud.banner("RECONNECTING", GOLD, error),
    }
}

struct Hud<'a> {
    pen: Pen<'a>,
    screen: Rect,
    lettering: &'a Lettering,
}

impl Hud<'_> {
    fn score(&mut self, board: &Board, left: Duration) {
        let Self { pen, screen, lettering } = self;
        let area = Spot::Scores.on(*screen);
        let middle = area.center();
        plate(pen, area, INK.faded(0.9));
        for (team, side) in Team::ALL.into_iter().zip([-1.0, 1.0]) {
            let (at, score) = (middle + vec2(side * 100.0, 0.0), board.round.scores[team as usize]);
            plate(pen, Rect::around(at, vec2(76.0, 44.0)), team.color());
            lettering.title(pen, at + vec2(1.0, 2.0), 36.0, team.dark(), score);
            lettering.title(pen, at, 36.0, SNOW, score);
        }
        let seconds = left.as_millis().div_ceil(1000);
        let color = if board.round.is_over || seconds <= 10 { GOLD } else { SNOW };
        lettering.title(
            pen,
            middle,
            32.0,
            color,
            format_args!("{}:{:02}", seconds / 60, seconds % 60),
        );
    }

    fn feed(&mut self, board: &Board, figures: &Query<&Figure>, now: f64) {
        let Self { pen, lettering, .. } = self;
        let mut at = vec2(154.0, 25.0);
        for (heard, knockout) in board.feed.iter().flatten() {
            let opacity = (2.0 * (heard + FEED_SECONDS - now)).min(1.0) as f32;
            let find = |id| figures.iter().find(|figure| figure.id == id);
            let both = find(knockout.winner.id).zip(find(knockout.loser.id));
            let Some((winner, loser)) = both.filter(|_| opacity > 0.0) else { continue };
            let area = Rect::around(at, vec2(284.0, 26.0));
            plate(pen, area, INK.faded(0.85 * opacity));
            for (figure, offset, side) in [(winner, -20.0, 1.0), (loser, 20.0, 0.0)] {
                let color = figure.ink().faded(opacity);
                lettering.name(pen, at + vec2(offset, 0.0), 13.0, color, side, &figure.name);
            }
            let color = winner.thing.team.color().faded(opacity);
            pen.line(at - vec2(11.0, 0.0), at + vec2(2.0, 0.0), 2.0, color);
            pen.line(at, at + vec2(8.0, 0.0), 7.0, color);
            at.y += 29.0;
        }
    }

    fn signal(&mut self, client: &Client) {
        let Self { pen, screen, .. } = self;
        let area = Rect::new(screen.max.x - 122.0, screen.max.y - 40.0, 110.0, 28.0);
        plate(pen, area, INK.faded(0.85));
        let is_playing = client.status() == ClientStatus::Playing;
        let ping = client.round_trip().filter(|_| is_playing).map(|time| time.as_millis());
        let (bars, color) = match ping {
            Some(..100) => (3, MINT),
            Some(..250) => (2, GOLD),
            Some(_) => (1, Team::Ember.color()),
            None => (0, MIST),
        };
        for bar in 0..3 {
            let (x, height) = (area.min.x + 12.0 + 6.0 * bar as f32, 6.0 + 4.0 * bar as f32);
            let color = if bar < bars { color } else { MIST.faded(0.3) };
            pen.rect(Rect::new(x, area.max.y - 7.0 - height, 4.0, height), color);
        }
        let end = vec2(area.max.x - 12.0, area.center().y);
        match ping {
            Some(ping) => note(pen, end, SNOW, 1.0, format_args!("{ping} ms")),
            None => note(pen, end, MIST, 1.0, if is_playing { "online" } else { "offline" }),
        }
    }

    fn hint(&mut self, is_for_fingers: bool) {
        let ([first, second], room) =
            if is_for_fingers { (FOR_FINGERS, 700.0) } else { (FOR_KEYS, 1000.0) };
        let Self { pen, screen, .. } = self;
        // With no room beside the panel or the buttons, it goes above them.
        let lift = if screen.size().x < room { 146.0 } else { 0.0 };
        let at = vec2(screen.center().x, screen.max.y - 26.0 - lift);
        if screen.size().x >= 456.0 {
            plate(pen, Rect::around(at, vec2(440.0, 28.0)), INK.faded(0.85));
            note(pen, at, MIST, 0.5, format_args!("{first}   {second}"));
        } else {
            plate(pen, Rect::around(at - Vec2::Y * 9.0, vec2(284.0, 46.0)), INK.faded(0.85));
            note(pen, at - Vec2::Y * 18.0, MIST, 0.5, first);
            note(pen, at, MIST, 0.5, second);
        }
    }

    /// The detail may be a server's own words. It is wrapped, and is only ever text.
    fn banner(&mut self, title: &str, color: Color, detail: impl std::fmt::Display) {
        let Self { pen, screen, lettering } = self;
        let at = vec2(screen.center().x, 124.0);
        let width = (screen.size().x - 16.0).min(460.0);
        plate(pen, Rect::new(at.x - width / 2.0, at.y - 30.0, width, 96.0), INK.faded(0.9));
        lettering.title(pen, at, 32.0, color, title);
        let style = TextStyle::default().with_size(13.0).with_color(MIST).with_wrap(width - 30.0);
        let style = style.with_align(TextAlign::Center).with_pivot(Vec2::splat(0.5));
        pen.text(at + vec2(0.0, 38.0), &style, detail);
    }
}

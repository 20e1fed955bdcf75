//! Health, rounds, and the state of the link.

use std::fmt::{self, Display};

use warpweft::net::rollback::{MatchStatus, SessionState};
use warpweft::prelude::*;
use warpweft::stage::{BitmapTextStyle, Pen, TextAlign, TextStyle};

use super::bout::{Bout, ROUNDS_TO_WIN, Stage};
use super::fighter::{FULL_HEALTH, Fighter};
use super::picture::SCREEN;
use crate::look::Team;
use crate::look::palette::{GOLD, INK, MINT, MIST, SLATE, SNOW};

const MIDDLE: f32 = SCREEN.x / 2.0;
/// From the middle to a health bar's inner end, and its size.
const BAR_GAP: f32 = 70.0;
const BAR: Vec2 = vec2(500.0, 24.0);
const KEYS: &str = "A D move    W jump    S guard    J punch    K kick";

#[derive(Resource)]
#[resource(left_out)]
struct Hud {
    /// Who each fighter is to this player.
    tags: [&'static str; 2],
    /// The share of each bar that is still draining.
    trails: [f32; 2],
}

pub(super) fn install(setup: &mut Setup, place: usize, rival: &'static str) {
    let mut tags = [rival; 2];
    tags[place] = "YOU";
    setup.world().insert_resource(Hud { tags, trails: [1.0; 2] });
    setup.add_system(When::Draw, draw_bars).add_system(When::Draw, draw_banner);
    setup.add_system(When::Draw, draw_link);
}

/// `align` is 0 for words that start at the point, and 1 for those that end there.
fn write(pen: &mut Pen, at: Vec2, size: f32, align: f32, color: Color, words: impl Display) {
    let style = BitmapTextStyle::default().with_size(size).with_color(color);
    pen.bitmap_text(at, &style.with_pivot(vec2(align, 0.5)), words);
}

fn draw_bars(
    fighters: Query<&Fighter>,
    bout: Res<Bout>,
    dt: Res<DeltaTime>,
    mut hud: ResMut<Hud>,
    mut canvas: OutsideMut<Canvas>,
) {
    let mut pen = canvas.pen(Layer::Screen);
    for &Fighter { place, health, .. } in &fighters {
        let (team, side) = (Team::ALL[place], [-1.0, 1.0][place]);
        let out = |distance: f32, y: f32| vec2(MIDDLE + side * (BAR_GAP + distance), y);
        let bar = |share: f32| Rect::around(out(share * BAR.x / 2.0, 46.0), BAR * vec2(share, 1.0));
        let share = health as f32 / FULL_HEALTH as f32;
        hud.trails[place] = share.max(hud.trails[place] - 0.25 * dt.seconds());

        pen.rect(Rect::around(bar(1.0).center(), BAR + 8.0), INK);
        pen.rect(bar(1.0), SLATE);
        pen.rect(bar(hud.trails[place]), SNOW);
        pen.rect(bar(share), team.color());
        pen.rect(Rect { max: bar(share).max - vec2(0.0, 19.0), ..bar(share) }, team.light());
        write(&mut pen, out(BAR.x, 82.0), 26.0, place as f32, team.color(), team.name());
        write(&mut pen, out(BAR.x - 104.0, 85.0), 16.0, place as f32, MIST, hud.tags[place]);
        for win in 0..ROUNDS_TO_WIN {
            let color = if win < bout.wins[place] { GOLD } else { SLATE };
            pen.circle(out(9.0 + 26.0 * win as f32, 80.0), 8.0, color);
        }
    }
    write(&mut pen, vec2(MIDDLE, 28.0), 14.0, 0.5, MIST, "ROUND");
    write(&mut pen, vec2(MIDDLE, 58.0), 40.0, 0.5, SNOW, bout.round + 1);
}

fn draw_banner(
    bout: Res<Bout>,
    session: Option<Res<SessionState>>,
    mut canvas: OutsideMut<Canvas>,
) {
    let mut pen = canvas.pen(Layer::Screen);
    let at = vec2(MIDDLE, 210.0);
    let mut shout = |color, words: fmt::Arguments| {
        write(&mut pen, at + 4.0, 64.0, 0.5, INK, words);
        write(&mut pen, at, 64.0, 0.5, color, words);
    };
    match (session.as_ref().map_or(&MatchStatus::Synchronizing, |it| &it.status), bout.stage) {
        (MatchStatus::Playing | MatchStatus::Waiting, Stage::Ready) => {
            shout(SNOW, format_args!("READY"))
        }
        (MatchStatus::Playing | MatchStatus::Waiting, Stage::Fight) if bout.age < 36 => {
            shout(GOLD, format_args!("FIGHT!"))
        }
        (MatchStatus::Playing | MatchStatus::Waiting, Stage::Fight)
        | (MatchStatus::Finished, _) => {}
        (MatchStatus::Playing | MatchStatus::Waiting, Stage::Over(winner)) => {
            match winner.map(|it| Team::ALL[it]) {
                Some(team) if bout.age > 60 => {
                    let prize = if bout.champion().is_some() { "DUEL" } else { "ROUND" };
                    shout(team.color(), format_args!("{} WINS THE {prize}", team.name()));
                }
                _ => shout(GOLD, format_args!("K.O.")),
            }
        }
        (error, _) => {
            let style = TextStyle::default().with_size(26.0).with_color(GOLD).with_wrap(1000.0);
            pen.rect(Rect::around(at, vec2(SCREEN.x, 130.0)), INK.faded(0.85));
            pen.text(
                at,
                &style.with_align(TextAlign::Center).with_pivot(Vec2::splat(0.5)),
                Verdict(error),
            );
        }
    }
}

fn draw_link(session: Option<Res<SessionState>>, mut canvas: OutsideMut<Canvas>) {
    let Some(session) = session else { return };
    let SessionState { agreed_steps, rollbacks, replayed_steps, .. } = *session;
    let (color, word) = match session.status {
        MatchStatus::Playing | MatchStatus::Finished => (MINT, "in sync"),
        MatchStatus::Synchronizing | MatchStatus::Waiting | MatchStatus::Interrupted { .. } => {
            (GOLD, "waiting")
        }
        _ => (Team::Ember.color(), "stopped"),
    };
    let mut pen = canvas.pen(Layer::Screen);
    let y = SCREEN.y - 52.0;
    pen.circle(vec2(76.0, y), 6.0, color);
    write(&mut pen, vec2(92.0, y), 18.0, 0.0, color, word);
    let mut show = |x, words: fmt::Arguments| write(&mut pen, vec2(x, y), 18.0, 0.0, SNOW, words);
    if let Some(ping) = session.ping {
        show(210.0, format_args!("ping {} ms", ping.as_millis()));
    }
    show(380.0, format_args!("{replayed_steps} steps replayed in {rollbacks} rollbacks"));
    if let Some(checksum) = session.agreed_checksum {
        show(830.0, format_args!("step {agreed_steps} agreed: {checksum:016x}"));
    }
    write(&mut pen, vec2(MIDDLE, y + 30.0), 15.0, 0.5, MIST, KEYS);
}

/// Why the match is not being played, in words.
pub(super) struct Verdict<'a>(pub(super) &'a MatchStatus);

impl Display for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            MatchStatus::Synchronizing => "Waiting for the other player",
            MatchStatus::Interrupted { .. } => "The other player has gone quiet",
            MatchStatus::Disconnected { .. } => "The other player has left",
            MatchStatus::Mismatched { .. } => {
                "The other player is set up differently: one needs --player 1 and the other \
                 --player 2, with the same --frames"
            }
            MatchStatus::Desynced(desync) => return write!(f, "Out of sync: {desync}"),
            _ => "The match has stopped",
        })
    }
}

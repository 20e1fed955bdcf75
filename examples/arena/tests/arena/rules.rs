//! The server's game, as its clients find it.

use std::f64::consts::PI;

use arena::look::Team;
use arena::map;
use arena::news::{Knockout, News, Record};
use arena::rules::{Doing, FIRE, Thing};
use warpweft::math::ivec2;
use warpweft::net::Wire;
use warpweft::net::movement::MoveInput;
use warpweft::prelude::*;

use crate::table::{STILL, Table};

/// A row with no cover on it.
const LANE: f32 = 88.0;

/// An Ember, and a Frost 100 pixels to its right, both past their shields.
fn face_to_face() -> Table {
    let mut table = Table::new(0, &["Ada", "Bo"]);
    table.walk(0, vec2(200.0, LANE));
    table.walk(1, vec2(300.0, LANE));
    table
}

fn firing(aim: f64) -> MoveInput {
    MoveInput::new(STILL, aim, FIRE)
}

#[test]
fn the_map_is_the_same_from_either_end() {
    let last = ivec2(map::COLUMNS, map::ROWS) - 1;
    assert!(map::tiles().all(|tile| map::cover(tile) == map::cover(last - tile)));
    let turned = Vec::from_iter(map::spawns(Team::Frost).map(|at| map::SIZE - at));
    assert!(turned.len() == 10 && map::spawns(Team::Ember).all(|at| turned.contains(&at)));
    assert!(map::is_solid(vec2(-1.0, 50.0)) && map::is_solid(map::SIZE));
}

#[test]
fn whoever_joins_goes_to_the_smaller_team() {
    let mut table = Table::new(0, &["Ada", "Bo", "Cy", "Di"]);
    assert_eq!([0, 1, 2, 3].map(|seat| table.seen(seat).team), *[Team::ALL; 2].as_flattened());
    table.seats.remove(1);
    table.run(5);
    table.join("Ed");
    assert_eq!(table.seen(3).team, Team::Frost);
}

#[test]
fn a_client_that_fires_in_every_step_gets_five_shots_a_second() {
    let mut table = Table::new(0, &["Cheat"]);
    table.seats[0].input = firing(0.0);
    table.run(600);
    table.seats[0].input = MoveInput::default();
    table.run(30);
    assert!((50..=51).contains(&table.seats[0].shots_seen), "{}", table.seats[0].shots_seen);
}

#[test]
fn five_hits_put_a_fighter_down_and_it_comes_back_shielded_at_its_base() {
    let mut table = face_to_face();
    table.seats[0].input = firing(0.0);
    for health in [80, 60, 40, 20, 0] {
        table.run_until(60, |table| table.seen(1).number == health);
    }
    let winner = Record { id: 1, knockouts: 1, falls: 0 };
    let loser = Record { id: 2, knockouts: 0, falls: 1 };
    let news = News::Knockout(Knockout { winner, loser, scores: [1, 0] });
    assert!(table.seats.iter().all(|seat| seat.news.last() == Some(&news)));

    // While it is down, it can neither move nor fire.
    let fell_at = table.seen(1).at;
    table.seats[1].input = MoveInput::new([0, 1], PI, FIRE | MoveInput::DASH);
    table.run(120);
    assert_eq!((table.seen(1).at, table.seen(0).number), (fell_at, 100));
    table.seats[1].input = MoveInput::default();

    let waited = 120 + table.run_until(60, |table| table.seen(1).doing != Doing::Down);
    let back = table.seen(1);
    assert!((147..=153).contains(&waited) && back.is_shielded && back.number == 100);
    assert!(map::spawns(Team::Frost).any(|spawn| spawn.distance(back.at) < 4.2));
    assert!(table.predicted(1).distance(back.at) < 0.2);
    assert!((87..=93).contains(&table.run_until(100, |table| !table.seen(1).is_shielded)));
}

#[test]
fn a_shield_stops_shots_until_its_fighter_fires() {
    let mut table = Table::new(0, &["Ada"]);
    table.walk(0, vec2(470.0, LANE));
    table.join("Bo");
    let aim = (table.seen(1).at - table.seen(0).at).to_angle();
    table.seats[0].input = firing(aim.into());
    table.run(40);
    assert!(table.seen(1).is_shielded && table.seen(1).number == 100);
    table.seats[1].input = firing(0.0);
    table.run_until(25, |table| table.seen(1).number < 100);
}

#[test]
fn cover_stops_shots_and_fighters() {
    let mut table = face_to_face();
    // On either side of the lamp at (12, 6).
    table.walk(0, vec2(170.0, LANE));
    table.walk(0, vec2(170.0, 104.0));
    table.walk(1, vec2(240.0, 104.0));
    table.seats[0].input = MoveInput::new([1, 0], 0.0, FIRE | MoveInput::DASH);
    table.run(120);
    assert_eq!((table.seen(0).at.x, table.seen(1).number), (187.0, 100));
    table.run_until(12, |table| {
        table.seats[0].client.bodies().any(|(body, _)| Thing::from(body).doing == Doing::Stopped)
    });
}

#[test]
fn shots_pass_through_friends() {
    let mut table = face_to_face();
    table.join("Cy");
    table.walk(2, vec2(250.0, LANE));
    table.seats[0].input = firing(0.0);
    table.run_until(120, |table| table.seen(1).doing == Doing::Down);
    assert_eq!(table.seen(2).number, 100);
}

#[test]
fn one_who_joins_late_or_resumes_is_told_the_score() {
    let mut table = face_to_face();
    table.seats[0].input = firing(0.0);
    table.run_until(120, |table| table.round().scores == [1, 0]);
    table.join("Cy");
    table.seats[1].news.clear();
    table.seats[1].link.cut();
    table.run_until(30, |table| table.seen(1).is_away);
    table.run_until(60, |table| !table.seen(1).is_away);

    let records =
        [Record { id: 1, knockouts: 1, falls: 0 }, Record { id: 2, knockouts: 0, falls: 1 }];
    let told = [News::Round(table.round()), News::Record(records[0]), News::Record(records[1])];
    assert!(table.seats[1].news == told && table.seats[2].news == told);
}

#[test]
fn a_name_becomes_one_short_line_and_is_otherwise_kept() {
    let names =
        ["[b]{0}%s", "  two\nlines\u{202e} ", "", "\t ", "Żółć 龍", "abcdefghijklmnopqrstuvwxyz"];
    let table = Table::new(0, &names);
    let labels = table.seats[0].client.bodies().map(|(_, label)| str::from_utf8(label).unwrap());
    let kept = ["[b]{0}%s", "twolines", "Stranger", "Stranger", "Żółć 龍", "abcdefghijklmn"];
    assert_eq!(Vec::from_iter(labels), kept);
}

#[test]
fn damaged_news_is_an_error() {
    let bytes = News::Record(Record { id: 7, knockouts: 2, falls: 1 }).to_bytes();
    assert_eq!(bytes, [1, 0, 0, 0, 7, 0, 2, 0, 1]);
    assert!((0..bytes.len()).all(|length| News::from_bytes(&bytes[..length]).is_err()));
    assert!(News::from_bytes(&[3]).unwrap_err().to_string().contains("unknown kind"));
}

#[test]
fn bots_play_a_whole_round_and_after_a_break_the_next_begins() {
    let mut table = Table::new(5, &["Idle"]);
    let steps = 20 + table.run_until(11_000, |table| table.round().is_over);
    assert!((10_800..10_810).contains(&steps), "{steps}");
    let scores = table.round().scores;
    assert!(scores.iter().all(|&score| score >= 15), "{scores:?}");
    let knockouts = table.seats[0].news.iter().filter(|it| matches!(it, News::Knockout(_)));
    assert_eq!(knockouts.count(), usize::from(scores[0] + scores[1]));

    table.run(20);
    table.seats[0].input = firing(0.0);
    let shots = table.seats[0].shots_seen;
    table.run(380);
    assert_eq!((table.seats[0].shots_seen, table.round().scores), (shots, scores));
    assert!((19..=21).contains(&table.run_until(30, |table| !table.round().is_over)));

    table.run(12);
    assert_eq!((table.round().number, table.round().scores), (2, [0, 0]));
    assert_eq!(table.seats[0].news.last(), Some(&News::Round(table.round())));
    let things = table.seats[0].client.bodies().map(|(body, _)| Thing::from(body));
    for fighter in things.filter(Thing::is_fighter) {
        let is_home = map::spawns(fighter.team).any(|spawn| spawn.distance(fighter.at) < 30.0);
        assert!(is_home && fighter.number == 100, "{fighter:?}");
    }
}

//! The quest's next tasks, and how far it is to each.

use warpweft::math::DVec3;
use warpweft::prelude::*;
use warpweft::transform::Transform3d;
use warpweft::ui::{Align, Place, label, panel, resource, row};

use super::GOLD;
use super::fit::fit;
use super::hud::{CORNER, Hud};
use crate::events::{Deed, Quest};
use crate::game::combat::Slime;
use crate::game::landmarks::{Beacon, LANDMARKS, Landmarks};
use crate::game::pickups::Pickup;
use crate::game::quests::{Quests, Task};
use crate::game::residents::Resident;
use crate::hero::Hero;

const ROWS: usize = 3;

/// The first quest that is not done, and what is left of its step.
#[derive(Resource, Clone, Copy, Default)]
#[resource(cosmetic)]
pub(super) struct Tracked {
    quest: Option<Quest>,
    tasks: [Option<(Task, u32)>; ROWS],
    meters: [Option<u32>; ROWS],
    /// The nearest place where any of them can be done.
    pub(super) goal: Option<DVec3>,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let tracked = resource::<Tracked>;
    let rows: [_; ROWS] = std::array::from_fn(|index| {
        let task = tracked().field(move |it| &it.tasks[index]);
        let words = label("").grow().bind(task.clone(), |task, it| match task {
            Some((Task { words, count: 1, .. }, _)) => it.words.set(words),
            Some((Task { words, count, .. }, done)) => {
                it.words.set(format_args!("{words} {done}/{count}"))
            }
            None => {}
        });
        let words =
            words.bind(fit(), |fit, it| it.size = Some(if fit.is_narrow() { 12.0 } else { 14.0 }));
        let meters = tracked().field(move |it| &it.meters[index]);
        let gap = label("").size(12.0).muted().width(44.0).justify(Align::End);
        let gap = gap.bind(meters, |meters, it| match meters {
            Some(meters @ ..1000) => it.words.set(format_args!("{meters} m")),
            Some(meters) => it.words.set(format_args!("{} km", meters / 1000)),
            None => it.words.set(""),
        });
        row((words, gap)).gap(4.0).bind_style(task, |task, style| style.hidden = task.is_none())
    });
    let quest = tracked().field(|it| &it.quest);
    let title = label("").size(13.0).color(GOLD);
    let title = title.bind(quest.clone(), |quest, it| it.words.set(quest.map_or("", Quest::name)));
    let tracker = panel((title, rows)).gap(2.0).padding(12.0, 8.0);
    let tracker = tracker.bind_style(quest, |quest, style| style.hidden = quest.is_none());
    setup.world().insert_resource(Tracked::default());
    let room = row(tracker).bind_style(fit(), |fit, style| {
        style.width = fit.is_narrow().then_some(fit.size.x - CORNER);
    });
    room.place(Place::TopLeft).with(Hud).spawn(setup.world());
    setup.add_system(When::Update, track);
    Ok(())
}

/// Where deeds can be done.
#[derive(SystemParam)]
struct Places<'w> {
    residents: Query<'w, (&'static Resident, &'static Transform3d)>,
    pickups: Query<'w, &'static Transform3d, With<Pickup>>,
    beacons: Query<'w, (&'static Beacon, &'static Transform3d)>,
    slimes: Query<'w, &'static Transform3d, With<Slime>>,
    landmarks: Res<'w, Landmarks>,
}

impl Places<'_> {
    fn nearest(&self, deed: Deed, to: DVec3) -> Option<DVec3> {
        let is_unlit =
            |&Beacon(it): &Beacon| !self.landmarks.lit[it] && LANDMARKS[it].reward_of.is_none();
        match deed {
            Deed::Talk(person) => nearest(
                self.residents.iter().filter(|it| it.0.person == person).map(|it| it.1.position),
                to,
            ),
            Deed::Gather => nearest(self.pickups.iter().map(|it| it.position), to),
            Deed::Light => {
                nearest(self.beacons.iter().filter(|it| is_unlit(it.0)).map(|it| it.1.position), to)
            }
            Deed::Defeat => nearest(self.slimes.iter().map(|it| it.position), to),
        }
    }
}

fn nearest(places: impl Iterator<Item = DVec3>, to: DVec3) -> Option<DVec3> {
    places.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
}

fn track(
    (quests, places): (Res<Quests>, Places<'_>),
    heroes: Query<&Transform3d, With<Hero>>,
    mut tracked: ResMut<Tracked>,
) {
    let hero = heroes.single().ok().map(|hero| hero.position);
    let quest = Quest::ALL.into_iter().find(|&quest| hero.is_some() && !quests.is_done(quest));
    let mut left =
        quest.into_iter().flat_map(|it| quests.tasks(it)).filter(|(task, done)| *done < task.count);
    let (tasks, hero) = ([(); ROWS].map(|()| left.next()), hero.unwrap_or_default());
    let goals = tasks.map(|task| places.nearest(task?.0.deed, hero));
    let meters = goals.map(|goal| Some(goal?.distance(hero).round() as u32));
    *tracked = Tracked { quest, tasks, meters, goal: nearest(goals.into_iter().flatten(), hero) };
}

//! An entity for each fighter in view. Others are shown as the client interpolates them, a little in
//! the past, and the player as it predicts, a little in the future.

use std::time::Duration;

use warpweft::anim::{Animator, Bend, Facing, Humanoid, PosePlayer, Skin};
use warpweft::effects::Burst;
use warpweft::net::client::{Client, ClientEvent, ClientStatus};
use warpweft::net::movement::MoveState;
use warpweft::prelude::*;
use warpweft::stage::{Flash, Follow, Group, Shake, Stage};

use super::lettering::Lettering;
use super::{LIFT, SCALE};
use crate::client::Tuning;
use crate::client::controls::Blaster;
use crate::look::palette::{GOLD, GROUND, INK, MINT, SNOW};
use crate::look::{Team, skin, sounds, sparks};
use crate::rules::{Doing, HEALTH, Thing, point};

const GHOST_ROUND_TRIP: Duration = Duration::from_millis(50);
const FLASH_SECONDS: f32 = 0.045;
/// From a rig's feet to its shoulder, and from there to its wrist, before it is scaled.
const SHOULDER: Vec2 = vec2(0.0, -44.0);
const ARM: f32 = 21.0;

/// A fighter, as it is on show.
#[derive(Component, Clone, Debug)]
pub struct Figure {
    /// Its player's id.
    pub id: i32,
    /// Its player's name, cut to fit.
    pub name: String,
    /// How it stands.
    #[inspect(skip)]
    pub thing: Thing,
    /// Whether it is this client's.
    pub is_mine: bool,
    /// The health that its bar shows as just lost, which sinks to the real one.
    pub(super) old_health: f32,
    /// Kicks to 1 as it fires.
    pub(super) recoil: f32,
    /// The seconds for which it is still white from a hit.
    flash: f32,
}

impl Figure {
    /// The colour of its name.
    pub(super) fn ink(&self) -> Color {
        if self.is_mine { GOLD } else { self.thing.team.color().lerp(SNOW, 0.35) }
    }
}

/// Stands where the server last said that the player is.
#[derive(Component)]
pub(super) struct Ghost;

/// What the camera follows, and the player hears from.
#[derive(Component)]
struct Eye;

#[derive(Resource)]
struct Wardrobe {
    teams: [Skin; 2],
    white: Skin,
}

#[derive(QueryData)]
struct Rig<'w> {
    transform: &'w mut Transform2d,
    player: &'w mut PosePlayer,
    animator: &'w mut Animator,
    facing: &'w mut Facing,
    group: &'w mut Group,
}

#[derive(SystemParam)]
struct Effects<'w> {
    bursts: EventWriter<'w, Burst>,
    cues: EventWriter<'w, Cue>,
    camera: ResMut<'w, Camera>,
}

pub(super) fn install(setup: &mut Setup) -> SystemResult {
    let world = setup.world();
    let (teams, white) = (Team::ALL.map(skin::gunner), skin::hollow(INK, SNOW));
    world.insert_resource(Wardrobe { teams, white });
    world.spawn((
        Ghost,
        Depth(0.0),
        rig(skin::hollow(GROUND.lerp(MINT, 0.6), GROUND.lerp(MINT, 0.1))),
    ));
    let eye = world.spawn((Eye, Listener::new(520.0), Transform2d::from(crate::map::SIZE / 2.0)));
    world.resource_mut::<Camera>()?.follow = Some(Follow::new(eye).with_half_life(0.12));
    setup
        .add_system(When::Input, come_and_go)
        .add_system(When::Update, follow_bodies)
        .add_system(When::Update, pose.after(follow_bodies))
        .add_system(When::Update, haunt)
        .add_system(When::Update, watch);
    Ok(())
}

fn rig(skin: Skin) -> impl Bundle {
    let transform = Transform2d::IDENTITY.with_scale(Vec2::splat(SCALE));
    let player = PosePlayer::new(Humanoid::handle());
    (transform, player, Animator::playing("guard"), Facing::Right, Group::default(), skin)
}

fn find(client: &Client, id: i32) -> Option<Thing> {
    client.body(id).map(Thing::from)
}

/// After a reconnection every body departs and arrives again, so nothing is left over from before.
fn come_and_go(
    (client, wardrobe): (Outside<Client>, Res<Wardrobe>),
    (lettering, mut stage, assets): (Res<Lettering>, OutsideMut<Stage>, Outside<Assets>),
    figures: Query<(Entity, &Figure)>,
    mut commands: Commands,
) {
    for event in client.events() {
        match event {
            ClientEvent::Arrived { id: id @ 1.., label } => {
                let Some(thing) = find(&client, id) else { continue };
                let name = lettering.fit(&String::from_utf8_lossy(label), &mut stage, &assets);
                let (is_mine, old_health) = (client.id() == Some(id), thing.number as f32);
                let figure =
                    Figure { id, name, thing, is_mine, old_health, recoil: 0.0, flash: 0.0 };
                commands.spawn((figure, rig(wardrobe.teams[thing.team as usize].clone())));
            }
            ClientEvent::Departed { id } => {
                let gone = figures.iter().filter(|(_, figure)| figure.id == id);
                gone.for_each(|(entity, _)| commands.despawn(entity));
            }
            _ => {}
        }
    }
}

fn follow_bodies(
    (client, clock, blaster): (Outside<Client>, Outside<Clock>, Res<Blaster>),
    mut figures: Query<&mut Figure>,
    mut effects: Effects,
) {
    for figure in &mut figures {
        let Some(mut thing) = find(&client, figure.id) else { continue };
        if let Some(prediction) = client.prediction().filter(|_| figure.is_mine) {
            thing.at = point(prediction.position(clock.alpha().into()));
            thing.doing = doing(prediction.state(), &client);
            thing.is_away = client.status() != ClientStatus::Playing;
            if thing.doing != Doing::Down {
                thing.aim = blaster.aim.to_angle().into();
            }
        }
        let seconds = clock.delta();
        figure.flash -= seconds;
        figure.recoil = (figure.recoil - 7.0 * seconds).max(0.0);
        let drained = figure.old_health - 0.6 * f32::from(HEALTH) * seconds;
        figure.old_health = drained.max(thing.number as f32);
        effects.show_change(figure, thing);
        figure.thing = thing;
    }
}

fn doing(mover: &MoveState, client: &Client) -> Doing {
    match mover {
        MoveState { can_move: false, .. } => Doing::Down,
        _ if client.status() != ClientStatus::Playing => Doing::Standing,
        MoveState { dash: 1.., .. } => Doing::Dashing,
        MoveState { velocity: [0.0, 0.0], .. } => Doing::Standing,
        _ => Doing::Running,
    }
}

impl Effects<'_> {
    /// Effects come from what has changed on screen, and not from messages, so each falls on the
    /// frame that shows its cause.
    fn show_change(&mut self, figure: &mut Figure, new: Thing) {
        let (old, feet, chest) = (figure.thing, new.at, new.at + LIFT);
        if new.number < old.number {
            figure.flash = FLASH_SECONDS;
            if figure.is_mine {
                self.camera.shake(Shake::new(1.5, 0.15));
                self.camera.flash(Flash::new(new.team.rival().color().faded(0.07), 0.15));
            }
        }
        if new.doing == Doing::Dashing {
            self.bursts.send(Burst::new(sparks::DUST, feet, 1));
        }
        match (old.doing, new.doing) {
            (old, new) if old == new => {}
            (_, Doing::Down) => {
                self.bursts.send(Burst::new(sparks::knockout(new.team), chest, 60));
                self.cues.send(Cue::new(sounds::KNOCKOUT).at(feet));
            }
            (Doing::Down, _) => {
                self.bursts.send(Burst::new(sparks::DUST, feet, 10));
                self.cues.send(Cue::new(sounds::ARRIVE).at(feet));
            }
            (_, Doing::Dashing) => self.cues.send(Cue::new(sounds::WHOOSH).at(feet)),
            _ => {}
        }
    }
}

fn pose(mut figures: Query<(&Figure, &mut Skin, Rig)>, wardrobe: Res<Wardrobe>) {
    for (figure, skin, mut rig) in &mut figures {
        let Thing { team, is_away, .. } = figure.thing;
        rig.show(&figure.thing, figure.recoil);
        rig.group.opacity = if is_away { 0.35 } else { 1.0 };
        let is_white = figure.flash > 0.0;
        skin.clone_from(if is_white { &wardrobe.white } else { &wardrobe.teams[team as usize] });
    }
}

impl Rig<'_> {
    fn show(&mut self, thing: &Thing, recoil: f32) {
        let aim = Vec2::from_angle(thing.aim as f32);
        self.transform.position = thing.at;
        self.facing.turn_to(aim.x);
        let (clip, speed) = match thing.doing {
            Doing::Running => ("run", 1.3),
            Doing::Dashing => ("roll", 2.6),
            Doing::Down => ("die", 1.4),
            _ => ("guard", 1.0),
        };
        self.animator.play(clip);
        self.animator.set_speed(speed);
        if matches!(thing.doing, Doing::Running | Doing::Standing) {
            // A point far off straightens the arm along the aim, and a near one bends it.
            let wrist =
                SHOULDER + aim * ARM * (1.0 + 4.0 * (1.0 - recoil).powi(4)) * (1.0 - 0.2 * recoil);
            self.player.reach(Humanoid::NEAR_FOREARM, wrist, Bend::Counterclockwise);
        } else {
            self.player.release(Humanoid::NEAR_FOREARM);
        }
    }
}

/// The ghost trails by a round trip. It moves 20 times a second, as snapshots come.
fn haunt(
    (client, tuning, figures): (Outside<Client>, Res<Tuning>, Query<&Figure>),
    mut ghosts: Query<(Rig, &mut Depth), With<Ghost>>,
) {
    let me = figures.iter().find(|figure| figure.is_mine).zip(client.prediction());
    for (mut ghost, depth) in &mut ghosts {
        ghost.group.visible = false;
        if let Some((me, prediction)) = me {
            let mover = prediction.confirmed();
            let (at, doing) = (point(mover.position), doing(mover, &client));
            ghost.show(&Thing { at, doing, ..me.thing }, 0.0);
            // It must never hide the player.
            depth.0 =
                if at.distance(me.thing.at) < 24.0 && at.y >= me.thing.at.y { -0.5 } else { 0.0 };
            // On a good line it would only blur the player.
            let is_far = client.round_trip().is_some_and(|it| it > GHOST_ROUND_TRIP);
            let is_apart = at.distance(me.thing.at) > if is_far { 1.0 } else { 16.0 };
            ghost.group.visible = tuning.has_ghost && is_apart;
        }
    }
}

/// The view leans towards the aim, to show more of what lies that way.
fn watch(
    figures: Query<&Figure>,
    blaster: Res<Blaster>,
    mut eyes: Query<&mut Transform2d, With<Eye>>,
) {
    if let Some(me) = figures.iter().find(|figure| figure.is_mine) {
        let lean = blaster.aim.clamp_length_max(140.0) * 0.3;
        eyes.for_each(|eye| eye.position = me.thing.at + LIFT + lean);
    }
}

//! Punches and kicks, whose hit boxes follow the rig's joints.

use std::ops::Range;

use warpweft::anim::{Facing, Humanoid, PosePlayer};
use warpweft::ecs::{Inspect, Scratch};
use warpweft::effects::Burst;
use warpweft::physics::{Character, Collider, ColliderFilter, Physics, Velocity};
use warpweft::prelude::*;

use super::bout::Bout;
use super::fighter::{Doing, Fighter};
use super::ring::Crate;
use crate::look::{Team, sparks};

const HIT_BOX: Collider = Collider::circle(7.0);

#[derive(Inspect, Clone, Copy, PartialEq)]
pub(super) enum Blow {
    Punch,
    Kick,
}

pub(super) struct Rules {
    pub(super) clip: &'static str,
    pub(super) speed: f32,
    pub(super) steps: u32,
    /// The steps in which the end of `bone` hurts.
    active: Range<u32>,
    bone: usize,
    damage: u32,
    /// For a blow to the right.
    knock_back: Vec2,
    stop_steps: u32,
    reel_steps: u32,
}

impl Blow {
    pub(super) fn rules(self) -> Rules {
        match self {
            Self::Punch => Rules {
                clip: "punch",
                speed: 1.5,
                steps: 19,
                active: 7..13,
                bone: Humanoid::NEAR_HAND,
                damage: 8,
                knock_back: vec2(150.0, 0.0),
                stop_steps: 5,
                reel_steps: 16,
            },
            Self::Kick => Rules {
                clip: "kick",
                speed: 1.4,
                steps: 31,
                active: 12..18,
                bone: Humanoid::NEAR_FOOT,
                damage: 15,
                knock_back: vec2(260.0, -220.0),
                stop_steps: 8,
                reel_steps: 24,
            },
        }
    }
}

/// A blow has landed. It is the same one after a replay that moves it a little.
#[derive(Event, Clone)]
pub(super) struct Hit {
    #[event(key)]
    pub(super) by: usize,
    #[event(key)]
    pub(super) impact: Impact,
    pub(super) at: Vec2,
}

#[derive(Inspect, Clone, Copy, PartialEq)]
pub(super) enum Impact {
    Crate,
    Blocked,
    Clean,
    Knockout,
}

/// A hit box that has met something.
#[derive(Inspect, Clone)]
struct Contact {
    striker: Entity,
    target: Entity,
    blow: Blow,
    at: Vec2,
    /// 1 for a blow to the right.
    way: f32,
}

impl Contact {
    fn push(&self) -> Vec2 {
        self.blow.rules().knock_back * vec2(self.way, 1.0)
    }

    fn hurt(&self, victim: &mut Fighter, facing: Facing) -> Impact {
        let Rules { damage, stop_steps, reel_steps, .. } = self.blow.rules();
        if victim.doing == Doing::Guarding && facing.sign() != self.way {
            victim.frozen = Some((stop_steps / 2, vec2(self.push().x, 0.0)));
            return Impact::Blocked;
        }
        victim.health = victim.health.saturating_sub(damage);
        victim.start(Doing::Reeling { steps: reel_steps });
        if victim.is_down() {
            victim.frozen = Some((3 * stop_steps, vec2(300.0 * self.way, -300.0)));
            return Impact::Knockout;
        }
        victim.frozen = Some((stop_steps, self.push()));
        Impact::Clean
    }
}

/// What has been met in this step, by the striker's place. All are found before any has its effect, so
/// that two blows can land together.
#[derive(Resource, Clone, Default)]
pub(super) struct Contacts([Option<Contact>; 2]);

pub(super) fn find_contacts(
    fighters: Query<(Entity, &Fighter, &Transform2d, &PosePlayer, &Facing)>,
    crates: Query<Entity, With<Crate>>,
    physics: Res<Physics>,
    mut contacts: ResMut<Contacts>,
    mut touched: Scratch<Vec<Entity>>,
) -> SystemResult {
    for (striker, fighter, transform, player, facing) in &fighters {
        let Doing::Striking { blow, has_landed: false } = fighter.doing else { continue };
        let Rules { active, bone, .. } = blow.rules();
        let Some(joint) = player.joint(bone).filter(|_| active.contains(&fighter.age)) else {
            continue;
        };
        let (at, others) =
            (transform.position + joint.end, ColliderFilter::SOLID.with_except(striker));
        touched.clear();
        physics.overlaps(&HIT_BOX.shape, Transform2d::at(at.x, at.y), others, &mut touched)?;
        let stands = |&&it: &&Entity| fighters.get(it).is_ok_and(|(_, rival, ..)| !rival.is_down());
        let target =
            touched.iter().find(stands).or(touched.iter().find(|&&it| crates.contains(it)));
        contacts.0[fighter.place] =
            target.map(|&target| Contact { striker, target, blow, at, way: facing.sign() });
    }
    Ok(())
}

pub(super) fn land(
    mut contacts: ResMut<Contacts>,
    mut fighters: Query<(&mut Fighter, &Facing)>,
    mut velocities: Query<Mut<Velocity>>,
    mut bout: ResMut<Bout>,
    mut hits: EventWriter<Hit>,
    mut bursts: EventWriter<Burst>,
) -> SystemResult {
    let contacts = std::mem::take(&mut contacts.0);
    for contact in contacts.iter().flatten() {
        let (striker, _) = fighters.get_mut(contact.striker)?;
        striker.doing = Doing::Striking { blow: contact.blow, has_landed: true };
        let velocity = velocities.get_mut(contact.striker)?.linear;
        striker.frozen = Some((contact.blow.rules().stop_steps, velocity));
    }
    for (by, contact) in contacts.iter().enumerate() {
        let Some(contact) = contact else { continue };
        let impact = match fighters.get_mut(contact.target) {
            Ok((victim, facing)) => contact.hurt(victim, *facing),
            Err(_) => {
                let Vec2 { x, y } = contact.push();
                let flight = Velocity::new(1.6 * x, y - 160.0).with_spin(9.0 * contact.way);
                *velocities.get_mut(contact.target)? = flight;
                Impact::Crate
            }
        };
        bout.hits += 1;
        hits.send(Hit { by, impact, at: contact.at });

        let (style, count) = match impact {
            Impact::Crate | Impact::Blocked => (sparks::CHIPS, 14),
            Impact::Clean => (sparks::hit(Team::ALL[by]), 36),
            Impact::Knockout => (sparks::knockout(Team::ALL[by]), 110),
        };
        for (style, count) in [(style, count), (sparks::FLASH, 1)] {
            let burst = Burst::new(style, contact.at, count).with_key(by as u64);
            bursts.send(burst.with_direction(vec2(contact.way, -0.5)));
        }
    }
    Ok(())
}

/// One who is knocked into a crate sends it flying.
pub(super) fn scatter_crates(
    fighters: Query<(&Fighter, &Character)>,
    mut crates: Query<Mut<Velocity>, With<Crate>>,
) {
    for (fighter, character) in &fighters {
        if let (Doing::Reeling { steps }, Some(wall)) = (fighter.doing, character.wall())
            && fighter.age < steps
            && let Ok(mut velocity) = crates.get_mut(wall.entity)
        {
            let way = -wall.normal.x.signum();
            *velocity = Velocity::new(240.0 * way, -260.0).with_spin(5.0 * way);
        }
    }
}

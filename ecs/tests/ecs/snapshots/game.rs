//! A game whose course depends on every part of a checkpoint.

use super::kit::*;

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Health(u32);

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Shield;

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(sparse)]
struct Burning(u32);

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[component(link)]
struct Hunts(Entity);

/// It has a placeholder, and decides which rows share a table.
#[derive(Component, Clone, Default)]
#[component(cosmetic)]
struct Glow(u32);

#[derive(Resource, Clone, Serialize, Deserialize)]
struct Luck(u64);

/// All that the systems have seen, in order.
#[derive(Resource, Clone, Serialize, Deserialize)]
struct Tally(u64);

#[derive(Resource, Clone, Serialize, Deserialize)]
struct Weather(u32);

#[derive(Event, Clone, Serialize, Deserialize)]
struct Hit(Entity, u32);

/// The host's input.
#[derive(Event, Clone, Serialize, Deserialize)]
struct Order(u64);

#[derive(Event, Clone)]
struct Dawn;

#[derive(Event, Clone)]
struct Dusk;

#[derive(Clone, Copy, PartialEq, Inspect, Serialize, Deserialize)]
enum Mode {
    Calm,
    Storm,
}

impl Luck {
    fn below(&mut self, limit: usize) -> usize {
        let mut dice = Dice(self.0);
        let choice = dice.below(limit);
        self.0 = dice.0;
        choice
    }
}

impl Tally {
    fn note(&mut self, number: impl Into<u64>) {
        self.0 = (self.0 ^ number.into()).wrapping_mul(0x100_0000_01b3).wrapping_add(1);
    }

    fn note_all(&mut self, entities: impl IntoIterator<Item = Entity>) {
        entities.into_iter().for_each(|entity| self.note(entity.to_bits()));
    }
}

pub(super) fn game_codecs() -> Codecs {
    let add_all = |codecs: &mut Codecs| {
        codecs.component::<Health>("health", 1)?;
        codecs.component::<Shield>("shield", 1)?;
        codecs.component::<Burning>("burning", 1)?;
        codecs.component::<Hunts>("hunts", 1)?;
        codecs.component::<During<Mode>>("during", 1)?;
        codecs.placeholder::<Glow>("glow")?;
        codecs.resource::<Luck>("luck", 1)?;
        codecs.resource::<Tally>("tally", 1)?;
        codecs.resource::<Weather>("weather", 1)?;
        codecs.resource::<State<Mode>>("mode", 1)?;
        codecs.event::<Hit>("hit", 1)?;
        codecs.event::<Order>("order", 1)?;
        codecs.event::<Removed<Burning>>("quenched", 1)?;
        codecs.local::<Vec<Entity>>()
    };
    let mut codecs = Codecs::new();
    add_all(&mut codecs).unwrap();
    codecs
}

fn stir(world: &mut World) {
    let all = matching::<(With<Health>, EvenDisabled)>(world);
    let mut luck = world.resource::<Luck>().unwrap().clone();
    for &entity in &all {
        let other = all[luck.below(all.len())];
        // Some are refused, as an entity has died meanwhile or would be its own ancestor.
        _ = match luck.below(24) {
            0 | 1 => world.despawn(entity),
            2 => world.insert(entity, Shield),
            3 => world.insert(entity, Glow(1)),
            4..7 => world.insert(entity, Burning(other.index())),
            7..10 => world.discard::<(Burning, Disabled)>(entity),
            10 => world.discard::<(Shield, Glow)>(entity),
            11 => world.insert(entity, ChildOf(other)),
            12 => world.insert(entity, Hunts(other)),
            13 => world.insert(entity, Disabled),
            14..17 => {
                world.send(Hit(other, entity.generation()));
                Ok(())
            }
            _ => Ok(()),
        };
    }
    world.insert_resource(luck);
}

fn obey(mut orders: EventReader<Order>, mut commands: Commands, mut tally: ResMut<Tally>) {
    for (step, &Order(number)) in orders.read_with_steps() {
        tally.note(step);
        tally.note_all([0, 1, 2].map(|n| commands.spawn(Health(number as u32 + n))));
    }
}

fn wound(mut hits: EventReader<Hit>, mut all: Query<&mut Health>) {
    for &Hit(entity, amount) in hits.read() {
        if let Ok(health) = all.get_mut(entity) {
            health.0 = health.0.wrapping_sub(amount);
        }
    }
}

/// It lets a backlog build up.
fn mourn(
    mut hits: EventReader<Hit>,
    mut quenched: EventReader<Removed<Burning>>,
    mut runs: Local<u32>,
    mut tally: ResMut<Tally>,
) {
    *runs = runs.wrapping_add(1);
    if runs.is_multiple_of(7) {
        hits.read_with_steps().for_each(|(step, hit)| tally.note(step ^ hit.0.to_bits()));
        tally.note_all(quenched.read().map(|removed| removed.entity));
    }
}

fn notice(
    hurt: Query<Entity, Changed<Health>>,
    lit: Query<Entity, Added<Burning>>,
    parents: Query<&Children, Changed<Children>>,
    mut earlier: Local<Vec<Entity>>,
    mut tally: ResMut<Tally>,
) {
    tally.note_all(earlier.drain(..).chain(&lit).chain(parents.iter().flatten()));
    earlier.extend(&hurt);
}

fn survey(
    burning: Query<Entity, With<Burning>>,
    prey: Query<&Linked<Hunts>>,
    weather: Res<Weather>,
    mut tally: ResMut<Tally>,
) {
    tally.note_all(burning.iter().chain(prey.iter().flatten()));
    tally.note(u32::from(weather.is_added()) * 2 + u32::from(weather.is_changed()));
}

fn turn(mut weather: ResMut<Weather>, mut mode: ResMut<State<Mode>>) {
    weather.0 ^= 1;
    mode.set(if weather.0 == 1 { Mode::Storm } else { Mode::Calm });
}

fn every(period: u32) -> impl Fn(Local<u32>) -> bool {
    move |mut runs| {
        *runs = runs.wrapping_add(1);
        runs.is_multiple_of(period)
    }
}

fn rage(mut tally: ResMut<Tally>) {
    tally.note(77u32);
}

/// It is disabled from step 10 to step 90.
fn tax(mut orders: EventReader<Order>, mut tally: ResMut<Tally>) {
    tally.note(orders.read().count() as u64);
}

fn shine(mut glows: Query<&mut Glow, Changed<Health>>, mut hits: EventReader<Hit>) {
    let count = hits.read().count() as u32;
    glows.for_each(|glow| glow.0 = count);
}

pub(super) struct Game {
    pub(super) world: World,
    schedule: Schedule,
}

impl Game {
    pub(super) fn new() -> Self {
        Self::set_up(strict_world(), true)
    }

    /// One with no presentation.
    pub(super) fn server() -> Self {
        Self::set_up(strict_world(), false)
    }

    /// One that has met its types in another order, and runs on two threads.
    pub(super) fn contrary() -> Self {
        let mut world = strict_world();
        world.set_threads(eager_threads(2));
        world.insert_resource(Weather(5));
        world.reserve_events::<Removed<Burning>>(1);
        world.reserve_events::<Hit>(1);
        let odd = world.spawn((Glow(0), Shield, Burning(0)));
        world.spawn((Hunts(odd), Disabled, Health(0)));
        Self::set_up(world, true)
    }

    fn set_up(mut world: World, draws: bool) -> Self {
        world.insert_resource(Luck(1));
        world.insert_resource(Tally(0));
        world.insert_resource(Weather(0));
        world.insert_resource(State::new(Mode::Calm));
        world.on_enter(Mode::Storm, |mut storms: Local<u32>, mut commands: Commands| {
            *storms = storms.wrapping_add(1);
            commands.spawn((During(Mode::Storm), Health(*storms)));
        });
        let note = |world: &mut World, n: u32| world.resource_mut::<Tally>().map(|to| to.note(n));
        world.once(move |_: &Dawn, world| note(world, 1));
        world.once(move |_: &Dusk, world| note(world, 2));
        world.on(move |lost: &OnRemove<Shield>, world| note(world, lost.entity.index()));

        let mut schedule = Schedule::new();
        schedule.add_phase("act").add_phase("react").add_phase(Phase::new("draw").presentation());
        schedule.add_system("act", notice.run_if(every(3))).add_system("act", stir);
        schedule.add_system("act", turn.run_if(every(11)));
        schedule.add_set("react", Set::new("slow").run_if(every(2)));
        schedule.add_system("react", obey).add_system("react", wound).add_system("react", mourn);
        schedule.add_system("react", survey.in_set("slow")).add_system("react", tax);
        schedule.add_system("react", rage.run_if(in_state(Mode::Storm)));
        if draws {
            schedule.add_system("draw", shine);
        }
        schedule.prepare(&mut world).unwrap();
        Self { world, schedule }
    }

    /// Returns the checksum after each step. It stops with the next one's input pending.
    pub(super) fn play(&mut self, steps: usize) -> Vec<u64> {
        let mut play_one = || {
            let (step, world) = (self.world.step(), &mut self.world);
            match step {
                5 | 100 => world.emit(&Dawn).unwrap(),
                10 | 90 => world.set_system_enabled(tax, step == 90).unwrap(),
                120 | 130 => world.emit(&Dusk).unwrap(),
                _ => {}
            }
            self.schedule.run(world).unwrap();
            world.set_step(step.wrapping_add(1));
            world.send(Order(step % 100));
            world.checksum()
        };
        (0..steps).map(|_| play_one()).collect()
    }

    pub(super) fn after(mut self, steps: usize) -> Self {
        self.play(steps);
        self
    }

    /// The exact form of a new checkpoint, as bytes and as a tree.
    pub(super) fn exact_form(&mut self, mut checkpoint: Checkpoint) -> (Vec<u8>, Value) {
        self.world.checkpoint_into(&mut checkpoint).unwrap();
        let codecs = game_codecs();
        let saving = codecs.save_checkpoint(&self.world, &checkpoint).unwrap();
        (saving.to_bytes().unwrap(), serde_json::to_value(&saving).unwrap())
    }

    pub(super) fn joined(mut self, bytes: &[u8]) -> Self {
        self.world.load(game_codecs().read(bytes).unwrap()).unwrap();
        self
    }
}

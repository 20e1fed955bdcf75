//! A world with the engine's phases: a scene's own, or its overlay.

use std::ops::RangeInclusive;

use warpweft_backend_api::Devices;
use warpweft_ecs::{DeltaTime, Phase, Schedule, Threads, World};

use crate::module::Installed;
use crate::when::Order;
use crate::{Clock, Error, Failure, FixedTime, Services, Setup, When, span};

pub(crate) struct Realm {
    pub(super) world: World,
    schedule: Schedule,
    /// The world's own, as of the last `prepare`.
    order: Order,
    rolls_back: bool,
    /// The count of each of the world's reports that the engine has been told of.
    passed_on: Vec<u64>,
}

impl Realm {
    pub(super) fn new(threads: &Threads, services: &Services, rolls_back: bool) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        world.set_threads(threads.clone());
        if let Ok(Some(clock)) = services.get().map(|it: &Devices| it.platform.stopwatch()) {
            world.set_clock(clock);
        }
        // The engine tells of them: see `pass_on_reports`.
        world.set_error_handler(|_| {});
        world.insert_resource(DeltaTime::default());
        world.insert_resource(FixedTime::default());
        for part in When::ALL {
            let (phase, presents) = (Phase::new(part.name()), rolls_back && !part.is_fixed());
            schedule.add_phase(if presents { phase.presentation() } else { phase });
        }
        Self { world, schedule, order: Order::default(), rolls_back, passed_on: Vec::new() }
    }

    pub(super) fn setup<'a>(&'a mut self, services: &'a mut Services) -> Setup<'a> {
        Setup::new(&mut self.world, &mut self.schedule, services, When::name)
            .with_rollback(self.rolls_back)
    }

    /// Takes in what a `Setup` has added, and checks it.
    pub(super) fn prepare(&mut self) -> Result<(), Error> {
        if let Ok(installed) = self.world.resource::<Installed>() {
            self.order = installed.order.clone();
        }
        Ok(self.schedule.prepare(&mut self.world)?)
    }

    /// Runs parts of the frame. `scene` is lent to an overlay's systems.
    pub(super) fn run(
        &mut self,
        parts: RangeInclusive<When>,
        services: &mut Services,
        scene: Option<&World>,
    ) -> Result<(), Error> {
        let clock = services.get::<Clock>()?;
        let seconds = if parts.start().is_fixed() { clock.step_seconds() } else { clock.delta() };
        *self.world.init_resource::<DeltaTime>() = DeltaTime::new(seconds)?;
        services.with_context(|context| {
            if let Some(scene) = scene {
                context.lend(scene);
            }
            self.order.span(&parts).iter().try_for_each(|part| {
                span!("phase", name = part.name());
                Ok(self.schedule.run_phase_with(part.name(), &mut self.world, context)?)
            })
        })
    }

    pub(super) fn step(&mut self, services: &mut Services) -> Result<(), Error> {
        let (step, seconds) = (self.world.step(), services.get::<Clock>()?.step_seconds());
        self.world.init_resource::<FixedTime>().begin_step();
        let outcome = self.run(When::FixedStart..=When::FixedEnd, services, None);
        self.world.init_resource::<FixedTime>().advance(seconds);
        self.world.set_step(step + 1);
        if !self.rolls_back {
            self.world.confirm_step(step);
        }
        outcome
    }

    /// Passes the failures of the world's systems on to the engine.
    pub(super) fn pass_on_reports(&mut self, scene: &str, services: &mut Services) {
        let reports = self.world.reports();
        if reports.len() < self.passed_on.len() {
            // The world's list was full, and has started again.
            self.passed_on.clear();
        }
        self.passed_on.resize(reports.len(), 0);
        for (report, passed_on) in reports.iter().zip(&mut self.passed_on) {
            if report.count() > *passed_on {
                let failure = Failure::new(scene, report, report.count() - *passed_on, services);
                // The world remembers more failures than the engine keeps.
                match *passed_on {
                    0 => services.report_failure(&failure),
                    _ => _ = services.count_failure(&failure),
                }
            }
            *passed_on = report.count();
        }
    }
}

//! A scene that has been loaded, and its share of a frame.

use std::ops::RangeInclusive;

use warpweft_ecs::{SystemResult, Threads, World};

use super::realm::Realm;
use super::{Driver, Scene, Steps};
use crate::guard::guarded;
use crate::module::AnyModule;
use crate::{Clock, Error, Services, Setup, When};

/// A condition for entering, and the module that set it.
type Wait = (Box<dyn FnMut(&mut Services) -> bool>, Option<&'static str>);
type AtRest = Box<dyn FnMut(&mut World, &mut Services) -> SystemResult>;

pub(super) struct Live {
    pub(super) name: &'static str,
    scene: Box<dyn Scene>,
    driver: Option<Box<dyn Driver>>,
    realm: Realm,
    overlay: Option<Realm>,
    waits: Vec<Wait>,
    at_rest: Vec<AtRest>,
}

/// What a `Setup` can reach in a scene beside its world.
pub(crate) struct Extras<'a> {
    pub(crate) waits: &'a mut Vec<Wait>,
    pub(crate) at_rest: &'a mut Vec<AtRest>,
    /// `None` in the overlay's own setup.
    overlay: Option<&'a mut Option<Realm>>,
}

impl Extras<'_> {
    pub(crate) fn is_overlay(&self) -> bool {
        self.overlay.is_none()
    }

    pub(crate) fn overlay<'a>(
        &'a mut self,
        threads: &Threads,
        services: &'a mut Services,
    ) -> Result<Setup<'a>, Error> {
        let place = self.overlay.as_mut().ok_or(Error::NoPlaceForOverlay)?;
        let overlay = place.get_or_insert_with(|| Realm::new(threads, services, false));
        let extras = Extras { waits: self.waits, at_rest: self.at_rest, overlay: None };
        Ok(overlay.setup(services).with_extras(extras))
    }
}

impl Live {
    pub(super) fn load(
        mut scene: Box<dyn Scene>,
        modules: &[AnyModule],
        threads: &Threads,
        services: &mut Services,
    ) -> Result<Self, Error> {
        let (name, mut driver) = (scene.name(), None);
        let failed = |cause| Error::Scene { scene: name, cause };
        guarded(|| {
            driver = scene.driver();
            Ok(())
        })
        .map_err(failed)?;
        let realm = Realm::new(threads, services, driver.is_some());
        let (overlay, waits, at_rest) = Default::default();
        let mut live = Self { name, scene, driver, realm, overlay, waits, at_rest };
        live.call(services, |scene, setup| {
            modules.iter().try_for_each(|module| setup.install(module).map(drop))?;
            scene.load(setup)
        })
        .map_err(failed)?;
        Ok(live)
    }

    /// Whether there is nothing left to wait for.
    pub(super) fn is_ready(&mut self, services: &mut Services) -> Result<bool, Error> {
        guarded(|| {
            self.waits.retain_mut(|(is_ready, _)| !is_ready(services));
            Ok(())
        })
        .map_err(|cause| Error::Scene { scene: self.name, cause })?;
        Ok(self.waits.is_empty())
    }

    pub(super) fn awaited(&self) -> Option<&'static str> {
        self.waits.first()?.1
    }

    /// Calls a hook, and checks whatever it has added.
    pub(super) fn call(
        &mut self,
        services: &mut Services,
        hook: impl FnOnce(&mut (dyn Scene + 'static), &mut Setup<'_>) -> SystemResult,
    ) -> SystemResult {
        let Self { waits, at_rest, overlay, .. } = self;
        let extras = Extras { waits, at_rest, overlay: Some(overlay) };
        let outcome =
            guarded(|| hook(&mut *self.scene, &mut self.realm.setup(services).with_extras(extras)));
        self.pass_on_reports(services);
        outcome.and(self.realms().try_for_each(Realm::prepare).map_err(Into::into))
    }

    /// The top scene's frame, up to drawing.
    pub(super) fn update(&mut self, services: &mut Services) {
        if services.get().is_ok_and(Clock::stands_still) {
            return self.run(When::Interpolation..=When::Camera, services);
        }
        // The overlay is in front, so it may keep input from the scene.
        self.run_overlay(When::Input..=When::Input, services);
        self.run_world(When::Input..=When::Input, services);
        self.attempt(services, Self::run_steps);
        self.run(When::Update..=When::Camera, services);
    }

    fn run_steps(&mut self, services: &mut Services) -> SystemResult {
        let due = services.get::<Clock>()?.steps_due();
        match &mut self.driver {
            Some(driver) => driver.drive(&mut Steps { realm: &mut self.realm, services, due }),
            None => Ok((0..due).try_for_each(|_| self.realm.step(services))?),
        }
    }

    /// Runs parts of the frame in the scene's world, and then in its overlay.
    pub(super) fn run(&mut self, parts: RangeInclusive<When>, services: &mut Services) {
        self.run_world(parts.clone(), services);
        self.run_overlay(parts, services);
    }

    fn run_world(&mut self, parts: RangeInclusive<When>, services: &mut Services) {
        self.attempt(services, |live, services| Ok(live.realm.run(parts, services, None)?));
    }

    fn run_overlay(&mut self, parts: RangeInclusive<When>, services: &mut Services) {
        self.attempt(services, |live, services| match &mut live.overlay {
            Some(overlay) => Ok(overlay.run(parts, services, Some(&live.realm.world))?),
            None => Ok(()),
        });
    }

    /// Does some work whose failure is only reported.
    pub(super) fn attempt(
        &mut self,
        services: &mut Services,
        work: impl FnOnce(&mut Self, &mut Services) -> SystemResult,
    ) {
        services.attempt(self.name, |services| work(self, services));
    }

    pub(super) fn end_frame(&mut self, services: &mut Services) {
        self.realms().for_each(|realm| realm.world.end_timed_frame());
        self.pass_on_reports(services);
    }

    pub(super) fn rest(&mut self, services: &mut Services) {
        for hook in &mut self.at_rest {
            services.attempt(self.name, |services| hook(&mut self.realm.world, services));
        }
    }

    fn pass_on_reports(&mut self, services: &mut Services) {
        let name = self.name;
        self.realms().for_each(|realm| realm.pass_on_reports(name, services));
    }

    pub(super) fn world(&self) -> &World {
        &self.realm.world
    }

    pub(super) fn world_mut(&mut self) -> &mut World {
        &mut self.realm.world
    }

    pub(super) fn overlay(&self) -> Option<&World> {
        self.overlay.as_ref().map(|overlay| &overlay.world)
    }

    fn realms(&mut self) -> impl Iterator<Item = &mut Realm> {
        [&mut self.realm].into_iter().chain(&mut self.overlay)
    }
}

//! Modules, and what they are installed through.

use std::any::{TypeId, type_name};

use warpweft_ecs::{IntoSystem, Phase, Resource, Schedule, Set, SystemResult, World};

use crate::scene::Extras;
use crate::when::Order;
use crate::{Error, Services, When};

/// A part of a game: resources, systems and services, and the modules that those need. A function
/// of a [`Setup`] is one.
///
/// An engine installs its modules into each scene's world, so a module may be installed many times.
/// What belongs to one screen or level is a [`Scene`](crate::Scene).
/// A world takes one module of each type, and the closures that one function returns share a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a module",
    note = "a function or a closure is one if it takes `&mut Setup`, with that type written out, and returns `SystemResult`",
    note = "add a scene with `with_scene`, and a system with `Setup::add_system`"
)]
pub trait Module: 'static {
    /// Adds the module to one world.
    ///
    /// # Errors
    /// Whatever should stop the scene from starting.
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult;
}

impl<F: Fn(&mut Setup<'_>) -> SystemResult + 'static> Module for F {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        self(setup)
    }
}

/// A module with the identity of its type.
pub(crate) struct AnyModule {
    id: TypeId,
    name: &'static str,
    module: Box<dyn Module>,
}

impl AnyModule {
    pub(crate) fn new<M: Module>(module: M) -> Self {
        Self { id: TypeId::of::<M>(), name: type_name::<M>(), module: Box::new(module) }
    }
}

/// What has been put into a world. The world keeps it, so that a later `Setup` goes on from there.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(crate) struct Installed {
    modules: Vec<TypeId>,
    pub(crate) order: Order,
}

/// A world, its schedule and the engine's services, for a [`Module`] or a [`Scene`](crate::Scene)
/// to add to.
pub struct Setup<'a> {
    world: &'a mut World,
    schedule: &'a mut Schedule,
    services: &'a mut Services,
    phases: Box<dyn Fn(When) -> &'static str + 'a>,
    rolls_back: bool,
    extras: Option<Extras<'a>>,
    /// The innermost module whose `install` is running.
    installing: Option<&'static str>,
}

impl<'a> Setup<'a> {
    /// Installs modules with no [`Engine`](crate::Engine). `phases` names a phase of `schedule` for
    /// each part of the frame. Parts that share a phase keep their order within it.
    pub fn new(
        world: &'a mut World,
        schedule: &'a mut Schedule,
        services: &'a mut Services,
        phases: impl Fn(When) -> &'static str + 'a,
    ) -> Self {
        let is_new = !world.has_resource::<Installed>();
        let phases = Box::new(phases);
        let (rolls_back, extras, installing) = Default::default();
        let mut setup = Self { world, schedule, services, phases, rolls_back, extras, installing };
        if is_new {
            (0..When::ALL.len()).for_each(|index| setup.keep_in_order(index));
        }
        setup
    }

    pub(crate) fn with_extras(self, extras: Extras<'a>) -> Self {
        Self { extras: Some(extras), ..self }
    }

    /// Says whether the world is rolled back by scoped checkpoints, with every phase but the fixed
    /// ones marked as presentation. An engine says so for a scene that has a
    /// [`Driver`](crate::Driver).
    #[must_use]
    pub fn with_rollback(self, rolls_back: bool) -> Self {
        Self { rolls_back, ..self }
    }

    /// Whether systems outside the fixed phases must leave the simulation as it is.
    pub fn rolls_back(&self) -> bool {
        self.rolls_back
    }

    /// Whether the world is a scene's [overlay](Self::add_to_overlay).
    pub fn is_overlay(&self) -> bool {
        self.extras.as_ref().is_some_and(Extras::is_overlay)
    }

    /// The world.
    pub fn world(&mut self) -> &mut World {
        self.world
    }

    /// What every scene shares.
    pub fn services(&mut self) -> &mut Services {
        self.services
    }

    /// Installs a module.
    ///
    /// # Errors
    /// [`Error::AlreadyInstalled`], so that its options are never silently dropped, or
    /// [`Error::Module`].
    pub fn add(&mut self, module: impl Module) -> Result<&mut Self, Error> {
        self.install(&AnyModule::new(module))
    }

    /// Installs a module with its default options, unless the world has it.
    ///
    /// # Errors
    /// [`Error::Module`].
    pub fn require<M: Module + Default>(&mut self) -> Result<&mut Self, Error> {
        match self.installed().modules.contains(&TypeId::of::<M>()) {
            true => Ok(self),
            false => self.add(M::default()),
        }
    }

    pub(crate) fn install(&mut self, any: &AnyModule) -> Result<&mut Self, Error> {
        let modules = &mut self.installed().modules;
        if modules.contains(&any.id) {
            return Err(Error::AlreadyInstalled { module: any.name });
        }
        // Before its own work, so that two modules may require each other.
        modules.push(any.id);
        let outer = self.installing.replace(any.name);
        let outcome = any.module.install(self);
        self.installing = outer;
        if let Err(cause) = outcome {
            self.installed().modules.retain(|&id| id != any.id);
            return Err(Error::Module { module: any.name, cause });
        }
        Ok(self)
    }

    /// Adds a system to a part of the frame.
    pub fn add_system<M>(&mut self, when: When, system: impl IntoSystem<M>) -> &mut Self {
        self.schedule.add_system((self.phases)(when), system.in_set(&set_of(when)));
        self
    }

    /// Gives a set of systems an order or a run condition.
    pub fn add_set(&mut self, when: When, set: Set) -> &mut Self {
        self.schedule.add_set((self.phases)(when), set);
        self
    }

    /// Adds phases straight after another, to be named by [`When::Named`]. They run as often as it
    /// does, and each ends by applying commands and publishing events.
    ///
    /// # Errors
    /// [`Error::PhaseExists`] or [`Error::UnknownPhase`].
    pub fn add_phases(&mut self, after: When, names: &[&'static str]) -> Result<&mut Self, Error> {
        names.iter().try_fold(after, |after, &name| {
            let index = self.installed().order.insert(after, name)?;
            self.declare(index);
            self.keep_in_order(index);
            Ok::<_, Error>(When::Named(name))
        })?;
        Ok(self)
    }

    /// Installs a module into the scene's *overlay*: a second world, for UI and effects, that never
    /// rolls back. It has no fixed steps, draws over the scene, and reads the scene's world as
    /// `Outside<World>`.
    ///
    /// # Errors
    /// [`Error::NoPlaceForOverlay`] in an overlay or with no engine, and those of [`add`](Self::add).
    pub fn add_to_overlay(&mut self, module: impl Module) -> Result<&mut Self, Error> {
        let extras = self.extras.as_mut().ok_or(Error::NoPlaceForOverlay)?;
        extras.overlay(self.world.threads(), self.services)?.add(module)?;
        Ok(self)
    }

    /// Holds a loading scene back until `ready` has returned true. It is asked once a frame. Once
    /// the scene has entered, and with no engine, it is never asked.
    pub fn wait_until(&mut self, ready: impl FnMut(&mut Services) -> bool + 'static) {
        if let Some(extras) = &mut self.extras {
            extras.waits.push((Box::new(ready), self.installing));
        }
    }

    /// Calls `hook` in each frame while the scene is on top, after [`FrameEnding`](crate::FrameEnding)
    /// and before the lists are submitted. No phase is running, so it can save and restore the scene's
    /// world. With no engine it is never called.
    pub fn at_rest(
        &mut self,
        hook: impl FnMut(&mut World, &mut Services) -> SystemResult + 'static,
    ) {
        if let Some(extras) = &mut self.extras {
            extras.at_rest.push(Box::new(hook));
        }
    }

    fn installed(&mut self) -> &mut Installed {
        self.world.init_resource::<Installed>()
    }

    /// Adds the phase of a new part between those of its neighbours, unless it shares another's.
    fn declare(&mut self, index: usize) {
        let order = self.installed().order.clone();
        let mut names: Vec<_> = order.parts().iter().map(|&part| (self.phases)(part)).collect();
        let name = names.remove(index);
        if names.contains(&name) {
            return;
        }
        let previous = names[index - 1];
        let mut phase = Phase::new(name).after(previous);
        if let Some(next) = names[index..].iter().find(|&&next| next != previous) {
            phase = phase.before(next);
        }
        if self.rolls_back && !order.is_fixed(index) {
            phase = phase.presentation();
        }
        self.schedule.add_phase(phase);
    }

    /// Orders a part's systems against those of the other parts in its phase.
    fn keep_in_order(&mut self, index: usize) {
        let parts = self.installed().order.parts().to_vec();
        let phase = (self.phases)(parts[index]);
        let sharers = parts.iter().enumerate().filter(|&(_, &part)| (self.phases)(part) == phase);
        for (other, &part) in sharers.filter(|&(other, _)| other != index) {
            let set = Set::new(&set_of(parts[index]));
            let set =
                if other < index { set.after(set_of(part)) } else { set.before(set_of(part)) };
            self.schedule.add_set(phase, set);
        }
    }
}

fn set_of(part: When) -> String {
    format!("when: {}", part.name())
}

//! Carrying out the changes that `Scenes` has been asked for.

use warpweft_ecs::{SystemResult, Threads, World};

use super::live::Live;
use super::{Change, Scene, SceneChanged, Scenes};
use crate::module::AnyModule;
use crate::{Error, Failure, Services, Setup, When, Window};

/// Scenes that replace each other as they enter would otherwise never let a frame end.
const CHANGES_A_FRAME: usize = 64;

type Hook = fn(&mut (dyn Scene + 'static), &mut Setup<'_>) -> SystemResult;

pub(crate) struct Stack {
    /// Bottom first.
    scenes: Vec<Live>,
    loading: Option<Loading>,
    modules: Vec<AnyModule>,
    threads: Threads,
    /// Why the game has ended, if a scene could not start. It has not been printed.
    fatal: Option<Error>,
}

struct Loading {
    scene: Live,
    replaces: bool,
}

impl Stack {
    pub(crate) fn new(modules: Vec<AnyModule>, threads: Threads) -> Self {
        Self { scenes: Vec::new(), loading: None, modules, threads, fatal: None }
    }

    /// Whether no scene is playing, loading or asked for.
    pub(crate) fn is_over(&self, services: &Services) -> bool {
        self.current().is_none() && services.get().is_ok_and(|it: &Scenes| it.changes.is_empty())
    }

    /// Runs every scene's share of a frame.
    pub(crate) fn run(&mut self, can_draw: bool, services: &mut Services) {
        let Some((top, covered)) = self.scenes.split_last_mut() else { return };
        top.update(services);
        for scene in covered {
            // One that was covered as it entered has yet to place anything.
            scene.run(When::Transforms..=When::Transforms, services);
        }
        for scene in self.scenes.iter_mut().filter(|_| can_draw) {
            scene.run(When::Draw..=When::DrawEnd, services);
        }
        if let Some(top) = self.scenes.last_mut() {
            top.run(When::Sound..=When::Sound, services);
        }
        self.scenes.iter_mut().for_each(|scene| scene.end_frame(services));
    }

    /// Calls the top scene's [hooks](Setup::at_rest).
    pub(crate) fn rest(&mut self, services: &mut Services) {
        if let Some(top) = self.scenes.last_mut() {
            top.rest(services);
        }
    }

    /// Makes the changes that have been asked for, as far as a scene that is still loading, or
    /// ends a game that is quitting.
    ///
    /// # Errors
    /// If the game has ended because a scene could not start. Return that, or [`print`](Self::print) it.
    pub(crate) fn change(&mut self, services: &mut Services) -> Result<(), Error> {
        let quits = |services: &Services| services.get().is_ok_and(Window::is_quitting);
        for _ in 0..CHANGES_A_FRAME {
            if quits(services) || !self.finish_loading(services) || quits(services) {
                break;
            }
            match services.get_mut().ok().and_then(|it: &mut Scenes| it.changes.pop_front()) {
                Some(Change::Push(scene)) => self.load(scene, false, services),
                Some(Change::Replace(scene)) => self.load(scene, true, services),
                Some(Change::Pop) => {
                    self.exit_top(services);
                    self.tell_top(Scene::resume, services);
                }
                Some(Change::Clear) => self.clear(services),
                None => break,
            }
        }
        if quits(services) {
            self.end(services);
        }
        self.fatal.take().map_or(Ok(()), Err)
    }

    /// Shows a scene's error that has no caller to go to.
    pub(crate) fn print(error: &Error, services: &mut Services) {
        services.print_failure(&failure(error, services));
    }

    /// Takes every scene off, and forgets those that were to come.
    pub(crate) fn end(&mut self, services: &mut Services) {
        self.loading = None;
        self.publish(services);
        self.publish(services);
        self.clear(services);
        _ = services.get_mut().map(|scenes: &mut Scenes| scenes.changes.clear());
    }

    fn clear(&mut self, services: &mut Services) {
        while !self.scenes.is_empty() {
            self.exit_top(services);
        }
    }

    fn load(&mut self, scene: Box<dyn Scene>, replaces: bool, services: &mut Services) {
        let name = scene.name();
        match Live::load(scene, &self.modules, &self.threads, services) {
            Ok(scene) => self.loading = Some(Loading { scene, replaces }),
            Err(error) => self.fail(name, error, services),
        }
        self.publish(services);
    }

    /// Returns whether nothing is loading any more.
    fn finish_loading(&mut self, services: &mut Services) -> bool {
        let Some(mut loading) = self.loading.take() else { return true };
        let name = loading.scene.name;
        match loading.scene.is_ready(services) {
            Ok(false) => self.loading = Some(loading),
            Ok(true) => self.enter(loading, services),
            Err(error) => self.fail(name, error, services),
        }
        let awaited = self.loading.as_ref().and_then(|loading| loading.scene.awaited());
        _ = services.get_mut().map(|scenes: &mut Scenes| scenes.awaited = awaited);
        self.loading.is_none()
    }

    fn enter(&mut self, Loading { mut scene, replaces }: Loading, services: &mut Services) {
        match replaces {
            true => self.exit_top(services),
            false => self.tell_top(Scene::pause, services),
        }
        let name = scene.name;
        match scene.call(services, Scene::enter) {
            Ok(()) => {
                self.scenes.push(scene);
                self.announce(SceneChanged::Entered(name), services);
            }
            Err(cause) => {
                self.fail(name, Error::Scene { scene: name, cause }, services);
                self.tell_top(Scene::resume, services);
            }
        }
    }

    fn exit_top(&mut self, services: &mut Services) {
        self.tell_top(Scene::exit, services);
        let Some(scene) = self.scenes.pop() else { return };
        let name = scene.name;
        services.attempt(name, |_| {
            drop(scene);
            Ok(())
        });
        self.announce(SceneChanged::Exited(name), services);
    }

    fn tell_top(&mut self, hook: Hook, services: &mut Services) {
        if let Some(top) = self.scenes.last_mut() {
            top.attempt(services, |top, services| top.call(services, hook));
        }
    }

    fn fail(&mut self, name: &'static str, error: Error, services: &mut Services) {
        let failure = failure(&error, services);
        let is_new = services.count_failure(&failure);
        if is_new {
            services.emit_failure(&failure);
        }
        self.announce(SceneChanged::Failed(name), services);
        // Only now is that known, since a listener may have asked for another scene.
        if self.is_over(services) {
            self.fatal = Some(error);
        } else if is_new {
            services.print_failure(&failure);
        }
    }

    fn announce(&self, change: SceneChanged, services: &mut Services) {
        self.publish(services);
        services.emit(&change);
    }

    fn publish(&self, services: &mut Services) {
        if let Ok(Scenes { names, loading, .. }) = services.get_mut() {
            *names = self.scenes.iter().map(|scene| scene.name).collect();
            *loading = self.loading.as_ref().map(|loading| loading.scene.name);
        }
    }

    /// The top scene, or with none the one that is loading.
    fn current(&self) -> Option<&Live> {
        self.scenes.last().or(self.loading.as_ref().map(|loading| &loading.scene))
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.current().map(Live::world)
    }

    pub(crate) fn world_mut(&mut self) -> Option<&mut World> {
        let loading = self.loading.as_mut().map(|loading| &mut loading.scene);
        self.scenes.last_mut().or(loading).map(Live::world_mut)
    }

    pub(crate) fn overlay(&self) -> Option<&World> {
        self.current()?.overlay()
    }
}

fn failure(error: &Error, services: &Services) -> Failure {
    Failure::new("scenes", error, 1, services)
}

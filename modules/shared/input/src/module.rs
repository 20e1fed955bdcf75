//! Installing input.

use warpweft_backend_api::Devices;
use warpweft_ecs::{OutsideMut, ResMut, SystemResult};
use warpweft_runtime::{
    Clock, FrameEnded, FrameStarted, Module, SceneChanged, Scenes, Services, Setup, StepInputs,
    When, Window,
};

use crate::actions::FromInputModule;
use crate::input::Moves;
use crate::{Action, Binding, Button, Controls, Haptics, Input, Keymap, RawInput, Tuning};

const MOST_PLAYERS: usize = 64;

/// Gives an engine [`RawInput`] and [`Haptics`], with no actions. [`InputModule`] installs it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RawInputModule;

impl Module for RawInputModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.services().provide(|services| {
            services.insert(Haptics::with_room());
            services.on(read_devices);
            services.on(play_haptics);
            RawInput::with_room()
        });
        Ok(())
    }
}

fn read_devices(_: &FrameStarted, services: &mut Services) -> SystemResult {
    let seconds = services.get::<Clock>()?.real_elapsed();
    services.get_mut::<Haptics>()?.seconds = seconds;
    services
        .lend(|raw: &mut RawInput, rest| rest.get::<Window>().map(|it| raw.read(it, seconds)))??;
    Ok(())
}

fn play_haptics(_: &FrameEnded, services: &mut Services) -> SystemResult {
    Ok(services.lend(|haptics: &mut Haptics, rest| {
        haptics.flush(rest.get_mut().ok().map(|devices: &mut Devices| &mut *devices.platform));
    })?)
}

/// Lets a scene's systems take [`Actions<A>`](crate::Actions). It gives an engine an [`Input<A>`], and a
/// world `StepInputs<Controls<A>>`, which it sets at the start of each fixed step. In a scene that rolls
/// back, the driver sets that.
///
/// Scenes share the service, so the module that is installed first gives the bindings and options.
#[derive(Clone, Debug)]
pub struct InputModule<A> {
    keymap: Keymap<A>,
    players: usize,
    tuning: Tuning,
    moves: Moves<A>,
}

impl<A> Default for InputModule<A> {
    fn default() -> Self {
        Self {
            keymap: Keymap::default(),
            players: 1,
            tuning: Tuning::default(),
            moves: Moves { actions: None, wasd_and_arrows: false },
        }
    }
}

impl<A: Action> InputModule<A> {
    /// Gives an action one more binding.
    #[must_use]
    pub fn bind(mut self, action: A, binding: impl Into<Binding>) -> Self {
        self.keymap.bind(action, binding);
        self
    }

    /// [Reserves](Keymap::reserve) a button.
    #[must_use]
    pub fn reserve(mut self, button: impl Into<Button>) -> Self {
        self.keymap.reserve(button);
        self
    }

    /// Sets how many players there are, from 1 to 64. The first has every binding, and the others
    /// start with those that are on a pad.
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { players: players.clamp(1, MOST_PLAYERS), ..self }
    }

    /// Has W, A, S, D and the arrows add to the first player's [`Controls::movement`], with no actions.
    /// They are in no keymap: for keys that a player can change, use
    /// [`with_move_actions`](Self::with_move_actions).
    #[must_use]
    pub fn with_wasd_and_arrows(mut self, wasd_and_arrows: bool) -> Self {
        self.moves.wasd_and_arrows = wasd_and_arrows;
        self
    }

    /// Names the actions that add to [`Controls::movement`]. Bind keys to them: the left stick adds
    /// to it by itself.
    #[must_use]
    pub fn with_move_actions(mut self, left: A, right: A, up: A, down: A) -> Self {
        self.moves.actions = Some([left, right, up, down]);
        self
    }

    /// Sets the dead zones and speeds.
    #[must_use]
    pub fn with_tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }
}

impl<A: Action> Module for InputModule<A> {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<RawInputModule>()?;
        let input = setup.services().provide(|services| {
            services.insert(FromInputModule::<A>::new(self.players));
            services.on(read_actions::<A>);
            services.on(discard_on_exit::<A>);
            let mut keymaps = vec![self.keymap.for_pads(); self.players];
            keymaps[0] = self.keymap.clone();
            Input::new(keymaps, self.tuning, self.moves)
        });
        let untouched = std::iter::repeat_n(Controls::<A>::default(), input.frame().len());
        setup.world().init_resource::<StepInputs<_>>().set(untouched);
        if !setup.rolls_back() {
            setup.add_system(When::FixedStart, latch::<A>);
        }
        Ok(())
    }
}

fn read_actions<A: Action>(_: &FrameStarted, services: &mut Services) -> SystemResult {
    services.lend(|input: &mut Input<A>, rest| {
        let clock = rest.get::<Clock>()?;
        let has_no_scene = rest.get().is_ok_and(|scenes: &Scenes| scenes.names().is_empty());
        input.read(rest.get()?, clock, !clock.is_paused() && !has_no_scene);
        rest.get_mut::<FromInputModule<A>>()?.begin_frame(input.frame())
    })?
}

fn discard_on_exit<A: Action>(change: &SceneChanged, services: &mut Services) -> SystemResult {
    if let SceneChanged::Exited(_) = change {
        services.get_mut::<Input<A>>()?.discard_pending();
    }
    Ok(())
}

/// The step before may have been another scene's, which has had the releases that this one is owed.
fn latch<A: Action>(mut input: OutsideMut<Input<A>>, mut inputs: ResMut<StepInputs<Controls<A>>>) {
    let step = input.take_step_after(&inputs);
    inputs.set(step.iter().copied());
}

//! The service that turns devices into each player's actions.

use std::fmt;

use warpweft_backend_api::{PadAxis, PadId};
use warpweft_runtime::Clock;
use warpweft_runtime::math::Vec2;

use crate::player::Player;
use crate::raw::Source;
use crate::{Action, Controls, InputError, Keymap, RawInput, Tuning};

/// The service that holds each player's keymap and pads, and hands their [`Controls`] to frames and
/// steps. A system that only reads those takes [`Actions`](crate::Actions).
///
/// The keyboard and the mouse reach every player whose keymap binds them. A pad reaches the player
/// that it is assigned to, or else the first. The first alone has the mouse's look, the wheel and
/// the touch stick.
pub struct Input<A> {
    players: Vec<Player<A>>,
    frame: Vec<Controls<A>>,
    /// What the latest step was given.
    step: Vec<Controls<A>>,
    step_seconds: f32,
    pads: Vec<(PadId, usize)>,
    tuning: Tuning,
    moves: Moves<A>,
    is_enabled: bool,
    /// A player may have buttons that went down before they were theirs.
    is_behind: bool,
}

impl<A: Action> fmt::Debug for Input<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input")
            .field("frame", &self.frame)
            .field("is_enabled", &self.is_enabled)
            .finish_non_exhaustive()
    }
}

/// What adds to a player's movement, apart from sticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moves<A> {
    /// Left, right, up and down.
    pub(crate) actions: Option<[A; 4]>,
    pub(crate) wasd_and_arrows: bool,
}

impl<A: Action> Input<A> {
    pub(crate) fn new(keymaps: Vec<Keymap<A>>, tuning: Tuning, moves: Moves<A>) -> Self {
        Self {
            frame: vec![Controls::default(); keymaps.len()],
            step: vec![Controls::default(); keymaps.len()],
            players: keymaps.into_iter().map(Player::new).collect(),
            step_seconds: 0.0,
            pads: Vec::new(),
            tuning: tuning.in_range(),
            moves,
            is_enabled: true,
            is_behind: true,
        }
    }

    /// Each player's controls for this frame. A fixed system must not read them: it would see a press
    /// in every step of the frame, or in none.
    pub fn frame(&self) -> &[Controls<A>] {
        &self.frame
    }

    /// Each player's controls for the next fixed step. Presses, releases and turns are handed over
    /// once, to the first call after they happened.
    ///
    /// The module calls this in an ordinary scene. In one that rolls back, the driver calls it once
    /// for each new step.
    pub fn take_step(&mut self) -> &[Controls<A>] {
        for (player, step) in self.players.iter_mut().zip(&mut self.step) {
            let Controls { pressed, released, look, zoom, .. } =
                std::mem::take(&mut player.pending);
            // By the step's length and not the frames', so that no frame rate turns further.
            let look = look + player.turn_rate * self.step_seconds;
            *step = Controls { pressed, released, look, zoom, ..player.frame }.after(step);
        }
        &self.step
    }

    /// As [`take_step`](Self::take_step), for a world whose last step was given `previous`.
    pub(crate) fn take_step_after(&mut self, previous: &[Controls<A>]) -> &[Controls<A>] {
        self.step.iter_mut().zip(previous).for_each(|(step, previous)| *step = *previous);
        self.take_step()
    }

    /// Forgets what no step has had yet. What is held stays held, and what the latest step saw held
    /// is still released.
    pub fn discard_pending(&mut self) {
        self.players.iter_mut().for_each(|player| player.pending = Controls::default());
    }

    /// Whether the devices reach the actions.
    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    /// Turns the actions, the move and the look on or off, from the next frame. Turning them off
    /// releases what is held. A button that is down when they come on is held, and not pressed.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_enabled = is_enabled;
    }

    /// A player's bindings.
    ///
    /// # Errors
    /// [`InputError::NoSuchPlayer`].
    pub fn keymap(&self, player: usize) -> Result<&Keymap<A>, InputError> {
        Ok(&self.players[self.checked(player)?].keymap)
    }

    /// A player's bindings, to change. A button that is down when it is bound is not pressed.
    ///
    /// # Errors
    /// [`InputError::NoSuchPlayer`].
    pub fn keymap_mut(&mut self, player: usize) -> Result<&mut Keymap<A>, InputError> {
        let player = self.checked(player)?;
        Ok(&mut self.players[player].keymap)
    }

    /// Gives a pad to a player. It stays theirs if it is unplugged and comes back with its id.
    ///
    /// # Errors
    /// [`InputError::NoSuchPlayer`].
    pub fn assign_pad(&mut self, pad: PadId, player: usize) -> Result<(), InputError> {
        let (old, new) = (self.player_of(pad), self.checked(player)?);
        if old != new {
            self.players[old].forget(|source| source.pad == Some(pad));
            self.pads.retain(|&(other, _)| other != pad);
            self.pads.push((pad, new));
            self.is_behind = true;
        }
        Ok(())
    }

    /// The player whom a pad reaches.
    pub fn player_of(&self, pad: PadId) -> usize {
        owner(&self.pads, pad)
    }

    /// The dead zones and speeds.
    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// Changes the dead zones and speeds.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.tuning = tuning.in_range();
    }

    fn checked(&self, player: usize) -> Result<usize, InputError> {
        let players = self.players.len();
        if player < players {
            Ok(player)
        } else {
            Err(InputError::NoSuchPlayer { player, players })
        }
    }

    /// Takes in a frame of the devices. Unless steps are `running`, what happens in it reaches none.
    pub(crate) fn read(&mut self, raw: &RawInput, clock: &Clock, running: bool) {
        self.step_seconds = clock.step_seconds();
        for index in 0..self.players.len() {
            let before = self.players[index].pending;
            self.read_buttons(index, raw);
            self.read_move_and_look(index, raw, clock.real_delta());
            self.frame[index] = self.players[index].frame;
            if !running {
                self.players[index].pending = before;
            }
        }
        self.is_behind = false;
    }

    fn read_buttons(&mut self, index: usize, raw: &RawInput) {
        let player = &mut self.players[index];
        let is_own = |source: Source| source.pad.is_none_or(|pad| owner(&self.pads, pad) == index);
        player.frame = Controls { values: player.frame.values, ..Controls::default() };
        player.resolve(self.is_enabled, false);
        for change in raw.changes.iter().filter(|change| is_own(change.source)) {
            // A stick may have been pushed before it was this player's, or while a UI had it.
            let may_press = self.tuning.strength(change.from) == 0.0;
            if player.apply(change, &self.tuning) {
                player.resolve(self.is_enabled, may_press);
            }
        }
        if self.is_behind {
            for down in raw.down.iter().filter(|down| is_own(down.source)) {
                player.apply(down, &self.tuning);
            }
            player.resolve(self.is_enabled, false);
        }
    }

    fn read_move_and_look(&mut self, index: usize, raw: &RawInput, seconds: f32) {
        let (player, tuning) = (&mut self.players[index], &self.tuning);
        (player.frame.pointer, player.turn_rate) = (raw.pointer(), Vec2::ZERO);
        if !self.is_enabled {
            return;
        }
        let mut movement = tuning.stick(player.stick([PadAxis::LeftX, PadAxis::LeftY]));
        if let Some([left, right, up, down]) = self.moves.actions {
            movement += player.frame.vector(left, right, up, down);
        }
        if index == 0 {
            if self.moves.wasd_and_arrows {
                movement += player.wasd_and_arrows();
            }
            movement += tuning.touch_move(raw);
            (player.frame.look, player.frame.zoom) = (tuning.pointer_look(raw), raw.free_wheel.y);
            player.pending.look += player.frame.look;
            player.pending.zoom += player.frame.zoom;
        }
        player.turn_rate = tuning.turn_rate(player.stick([PadAxis::RightX, PadAxis::RightY]));
        player.frame.look += player.turn_rate * seconds;
        player.frame.movement = movement.clamp_length_max(1.0);
    }
}

fn owner(pads: &[(PadId, usize)], pad: PadId) -> usize {
    pads.iter().find(|&&(other, _)| other == pad).map_or(0, |&(_, player)| player)
}

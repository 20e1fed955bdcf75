use warpweft_diagnostics::ContextState::{self, Drawing, GaveUp, Waiting};
use warpweft_diagnostics::Recovery;
use warpweft_runtime::Services;

use super::*;

#[derive(Default)]
struct Seen {
    draws: u32,
    updates: u32,
    states: Vec<ContextState>,
}

fn game() -> Game {
    Game::with(|game| {
        game.with(|setup: &mut Setup<'_>| {
            setup.services().insert(Seen::default());
            setup.services().on(|state: &ContextState, services: &mut Services| {
                services.get_mut().map(|seen: &mut Seen| seen.states.push(*state))
            });
            setup.add_system(When::Update, |mut seen: OutsideMut<Seen>| seen.updates += 1);
            setup.add_system(When::Draw, |mut seen: OutsideMut<Seen>| seen.draws += 1);
            Ok(())
        })
    })
}

impl Game {
    fn is_drawn_after(&mut self, milliseconds: u64) -> bool {
        let Seen { draws, updates, .. } = *self.service();
        self.frame(milliseconds);
        assert_eq!(self.service::<Seen>().updates, updates + 1, "the game plays on");
        self.service::<Seen>().draws > draws
    }

    /// Loses the context, and returns for how many milliseconds nothing is drawn, up to 10,000.
    fn blackout(&mut self, after: u64) -> Option<u64> {
        self.probe.lose_context();
        assert!(!self.is_drawn_after(after));
        (1..=100).find(|_| self.is_drawn_after(100)).map(|frames| frames * 100)
    }
}

#[test]
fn the_delay_grows_and_the_third_loss_in_two_minutes_is_the_last() {
    let mut game = game();
    assert_eq!(
        [1000, 50_000, 68_000].map(|after| game.blackout(after)),
        [Some(500), Some(1000), None]
    );
    let waits = [500, 1000].map(|delay| Waiting { delay: ms(delay) });
    assert_eq!(game.service::<Seen>().states, [waits[0], Drawing, waits[1], Drawing, GaveUp]);

    assert_eq!(game.blackout(600_000), None);
    let failure = "gpu: the context keeps being lost, so nothing more is drawn";
    assert_eq!(game.failures(), [(failure.into(), 1)]);
    assert_eq!(game.diagnostics().recovery.losses(), 4);
}

#[test]
fn a_loss_is_forgotten_after_two_minutes() {
    let mut game = game();
    let blackouts = [0, 50_000, 68_500, 200_000].map(|after| game.blackout(after));
    assert_eq!(blackouts, [500, 1000, 1000, 500].map(Some));
    assert_eq!(game.failures(), []);
}

#[test]
fn a_game_can_retry_after_it_has_given_up() {
    let mut game = game();
    assert_eq!([0; 3].map(|after| game.blackout(after))[2], None);
    game.diagnostics().recovery.retry();
    assert!(game.is_drawn_after(16));
    assert_eq!(game.blackout(16), Some(500));
}

#[test]
fn the_wait_is_not_sampled_as_frames() {
    let mut game = game();
    game.blackout(3000);
    game.frame(16);
    assert_eq!(Vec::from_iter(game.diagnostics().frames.iter()), [ms(16)]);
}

#[test]
fn the_delay_and_the_limit_are_options_and_never_overflow() {
    let mut recovery = Recovery::default().with_first_delay(ms(10)).with_limit(100, ms(5));
    let states = Vec::from_iter((0..100).map(|_| {
        recovery.lose(ms(1));
        recovery.state()
    }));
    assert_eq!(states[..3], [10, 20, 40].map(|delay| Waiting { delay: ms(delay) }));
    assert!(matches!(states[98..], [Waiting { .. }, GaveUp]));
}

//! Random rollbacks, against a model that compares what was heard with what now holds.

use super::*;

/// Takes one of each of `those` from `these`, and returns the rest.
fn without(these: &[(u64, u32)], those: &[(u64, u32)]) -> Stepped {
    let mut those = those.to_vec();
    let absent = |event: &&(u64, u32)| {
        those.iter().position(|other| other == *event).map(|at| those.swap_remove(at)).is_none()
    };
    these.iter().filter(absent).copied().collect()
}

/// Checks what a reader has just been told, given what it had been told before.
#[track_caller]
fn check(had: &mut Stepped, truth: &Stepped, now: u64, [delivered, cancelled]: [Stepped; 2]) {
    let mut false_now = without(had, truth);
    false_now.retain(|&(step, _)| step < now);
    assert!(cancelled.is_sorted_by_key(|&(step, _)| step));
    assert_eq!(delivered, without(truth, had));
    assert_eq!(sorted(cancelled), sorted(false_now.clone()));
    *had = without(had, &false_now);
    had.extend(delivered);
}

#[test]
fn readers_are_told_exactly_how_the_present_past_differs_from_what_they_have_had() {
    for seed in 0..if cfg!(miri) { 2 } else { 150 } {
        println!("seed: {seed}");
        let (mut host, mut dice) = (Host::new(), Dice(seed));
        let mut cursor = EventCursor::<Ping>::new(&mut host.world);
        let mut careful = EventCursor::<Ping>::new(&mut host.world);
        let [mut truth, mut by_system, mut by_cursor] = [const { Stepped::new() }; 3];
        let (mut floor, mut confirmed, mut released) = (0, 0, Vec::new());
        for _ in 0..120 {
            match dice.below(12) {
                0..5 => {
                    let numbers: Vec<_> =
                        (0..dice.below(4)).map(|_| dice.below(3) as u32).collect();
                    truth.extend(numbers.iter().map(|&number| (host.now, number)));
                    host.play(&[&numbers]);
                }
                5 | 6 if host.now > floor => {
                    let step = host.now - 1 - dice.below((host.now - floor).min(4) as usize) as u64;
                    truth.retain(|&(own, _)| own < step);
                    host.back_to(step);
                }
                7 if host.now > floor => {
                    if dice.below(2) == 0 {
                        host.world.confirm_step(floor);
                        confirmed = floor + 1;
                    } else {
                        host.saved.retain(|&step, _| step > floor);
                    }
                    floor += 1;
                }
                8 | 9 => check(&mut by_system, &truth, host.now, host.draw()),
                10 => {
                    let told = hear(&mut cursor.reader(&host.world).unwrap());
                    check(&mut by_cursor, &truth, host.now, told);
                }
                _ => {
                    released.extend(careful.reader(&host.world).unwrap().read_confirmed().copied());
                    let firm = truth.iter().filter(|&&(step, _)| step < confirmed);
                    assert!(released.iter().copied().eq(firm.map(|&(_, number)| Ping(number))));
                }
            }
        }
    }
}

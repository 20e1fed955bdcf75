use warpweft_ecs::Checksum;

use super::*;

fn hash(controls: Controls<Do>) -> u64 {
    let mut sum = Checksum::default();
    controls.checksum(&mut sum);
    sum.finish()
}

#[test]
fn what_devices_made_comes_through_serde_unchanged_and_small() {
    let events = [down(Key::D), tilt(PadAxis::LeftY, 0.9), motion([3.0; 2]), click(true, [5.0; 2])];
    let controls = Game::new().steps(STEP, &events)[0];
    let bytes = postcard::to_allocvec(&controls).unwrap();
    assert_eq!((postcard::from_bytes(&bytes), bytes.len()), (Ok(controls), 40));
    let text = serde_json::to_string(&controls).unwrap();
    assert_eq!(serde_json::from_str::<Controls<Do>>(&text).unwrap(), controls);
    assert!(postcard::from_bytes::<Controls<Do>>(&bytes[..5]).is_err());
}

#[test]
fn a_peer_cannot_send_a_long_move_or_a_number_that_is_not_finite() {
    let sent =
        ([0u8; 9], 0u64, 0u64, [30.0f32, 40.0], [f32::NAN; 2], f32::INFINITY, Some([f32::NAN; 2]));
    let read: Controls<Do> = postcard::from_bytes(&postcard::to_allocvec(&sent).unwrap()).unwrap();
    assert_near(read.movement(), [0.6, 0.8]);
    assert_eq!(read.with_movement(Vec2::ZERO), Controls::default());
}

#[test]
fn every_part_counts_in_the_checksum() {
    let none = Controls::default();
    let all = [
        none,
        none.with_value(Do::Menu, 0.5),
        none.with_value(Do::Menu, 1.0),
        none.with_press(Do::Menu),
        none.with_release(Do::Menu),
        none.with_movement(Vec2::X),
        none.with_look(Vec2::X),
        none.with_zoom(1.0),
        none.with_pointer(Vec2::X),
    ];
    assert_eq!(std::collections::BTreeSet::from(all.map(hash)).len(), all.len());
}

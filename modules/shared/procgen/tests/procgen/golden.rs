//! A saved seed must go on making the same world, so these values never change.

use warpweft_procgen::glam::{ivec2, ivec3, vec2, vec3};
use warpweft_procgen::{Cells, Noise, Octaves, PositionHash, Random, Simplex};

#[test]
fn the_bits_are_those_of_splitmix64() {
    let mut random = Random::new(0);
    let expected = [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F];
    assert_eq!([(); 3].map(|()| random.bits()), expected);
}

#[test]
fn streams_and_draws_are_pinned() {
    let mut random = Random::new(2026);
    assert_eq!(
        [random.stream(3).bits(), random.named("forêt").bits()],
        [13455493988127515812, 3903453630013253159]
    );
    let mut deck = [0, 1, 2, 3, 4, 5];
    random.shuffle(&mut deck);
    assert_eq!(
        (deck, random.within(-500..500), random.within(0..1000usize)),
        ([0, 3, 1, 4, 2, 5], 226, 953)
    );
    assert_eq!(
        (random.fraction(), random.within(-2.0..5.0), random.within(0.0..1.0)),
        (0.8045466, 0.34391916f32, 0.2300639741778534f64)
    );
    assert_eq!(
        (random.direction_2d(), random.in_ball()),
        (vec2(-0.37954098, 0.92517495), vec3(-0.3626287, -0.43861508, 0.28656733))
    );
}

/// A value in the plane, one in space, and a hash of the bits of 8,192 more.
fn sample(noise: impl Noise) -> (f32, f32, u32) {
    let point = |x: usize, y: usize| vec2(x as f32 - 20.0, y as f32 - 40.0) * 0.37;
    let mut values = [0.0; 8192];
    let (plane, space) = values.split_at_mut(4096);
    noise.fill_grid(plane, 64, point);
    noise.fill_grid(space, 64, |x, y| point(x, y).extend(x as f32 * -0.21));
    let hash =
        values.iter().fold(0u32, |hash, value| hash.wrapping_mul(31).wrapping_add(value.to_bits()));
    (noise.at(vec2(12.3, -4.56)), noise.at(vec3(-7.8, 0.9, 101.1)), hash)
}

#[test]
fn noise_is_pinned() {
    assert_eq!(sample(Simplex::new(2026)), (0.8664143, 0.24913445, 4284702032));
    assert_eq!(sample(Octaves::new(Simplex::new(2026), 4)), (0.3601732, 0.056504782, 372500041));
    assert_eq!(sample(Cells::new(2026)), (0.4832835, 0.78043234, 2579630517));
    assert_eq!(sample(PositionHash::new(2026)), (0.061294794, 0.43308944, 82115862));
    let hash = PositionHash::new(2026);
    let site = Cells::new(2026).nearest(vec2(5.5, -1.0));
    assert_eq!(
        [hash.bits_2d(ivec2(i32::MIN, 9)), hash.bits_3d(ivec3(1, -2, 3)), site.bits],
        [3334686104, 506680824, 688195314]
    );
}

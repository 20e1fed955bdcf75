use warpweft_procgen::glam::{IVec2, IVec3, Vec2, Vec3, ivec2, vec2, vec3};
use warpweft_procgen::{Cells, Noise, Octaves, Point, PositionHash, Random, Simplex};

use crate::{assert_shares, correlation, mean};

fn scattered(count: usize, reach: f32) -> Vec<Vec3> {
    let mut random = Random::new(3);
    (0..count).map(|_| random.in_ball() * reach).collect()
}

fn filled<P: Point>(noise: &impl Noise, points: &[P]) -> Vec<f32> {
    let mut values = vec![f32::NAN; points.len()];
    noise.fill(&mut values, |at| points[at]);
    values
}

/// In the plane, and in space.
fn in_both(noise: &impl Noise, points: &[Vec3]) -> [Vec<f32>; 2] {
    let flat: Vec<_> = points.iter().map(|point| point.truncate()).collect();
    [filled(noise, &flat), filled(noise, points)]
}

/// Runs a check on each kind of noise, made from a seed, with the lowest value that it can have.
macro_rules! for_each_noise {
    ($check:ident) => {
        $check(Simplex::new, -1.0);
        $check(Cells::new, 0.0);
        $check(PositionHash::new, 0.0);
        $check(|seed| Octaves::new(Simplex::new(seed), 4), -1.0);
        $check(|seed| Octaves::new(Cells::new(seed).with_jitter(0.8), 2).with_gain(0.7), 0.0);
    };
}

#[test]
fn a_fill_of_any_length_has_the_bits_of_single_points() {
    fn check<N: Noise>(make: fn(u64) -> N, _: f32) {
        for len in [0, 1, 63, 64, 65, 300] {
            let (noise, points) = (make(1), scattered(len, 500.0));
            let [plane, space] = in_both(&noise, &points);
            for (at, &point) in points.iter().enumerate() {
                let single = [noise.at(point.truncate()), noise.at(point)];
                assert_eq!([plane[at], space[at]].map(f32::to_bits), single.map(f32::to_bits));
            }
        }
    }
    for_each_noise!(check);
}

#[test]
fn a_grid_is_filled_row_by_row_and_its_last_row_may_be_short() {
    let (noise, point) = (Simplex::new(1), |x: usize, y: usize| vec2(x as f32, y as f32) * 0.13);
    for width in [0, 1, 7, 100, 1000] {
        let (mut values, across) = ([0.0; 250], width.max(1));
        noise.fill_grid(&mut values, width, point);
        assert_eq!(values, std::array::from_fn(|at| noise.at(point(at % across, at / across))));
    }
}

#[test]
fn values_keep_within_their_range_at_any_distance() {
    fn check<N: Noise>(make: fn(u64) -> N, lowest: f32) {
        for reach in [50.0, 4e6, 1e12] {
            let values = in_both(&make(2), &scattered(3000, reach)).concat();
            assert!(values.iter().all(|value| (lowest..=1.0).contains(value)), "at {reach}");
        }
    }
    for_each_noise!(check);
}

#[test]
fn neighboring_seeds_are_unrelated() {
    fn check<N: Noise>(make: fn(u64) -> N, _: f32) {
        let points = scattered(12_000, 300.0);
        // Every seed's cells keep to one grid. Taking away a far seed's values leaves a seed's own
        // part, and halves any correlation.
        let own = |seed: u64| {
            let (near, far) =
                (in_both(&make(seed), &points), in_both(&make(seed * 7919 + 12_345), &points));
            [0, 1].map(|at| near[at].iter().zip(&far[at]).map(|(a, b)| a - b).collect::<Vec<_>>())
        };
        for (one, other) in [(0, 1), (0, 1 << 32)] {
            for (a, b) in own(one).iter().zip(own(other)) {
                assert!(correlation(a, &b).abs() < 0.04);
            }
        }
    }
    for_each_noise!(check);
}

#[test]
fn simplex_noise_is_centered_and_uses_its_range() {
    for values in in_both(&Simplex::new(4), &scattered(50_000, 300.0)) {
        assert!(mean(&values).abs() < 0.01);
        assert!(
            values.iter().any(|&value| value > 0.9) && values.iter().any(|&value| value < -0.9)
        );
        assert!(values.iter().all(|value| value.abs() <= 1.0));
    }
}

/// The change over a short step from each point.
fn changes(noise: &impl Noise, step: Vec3) -> [Vec<f32>; 2] {
    let points = scattered(20_000, 40.0);
    let moved: Vec<_> = points.iter().map(|point| point + step).collect();
    let (here, there) = (in_both(noise, &points), in_both(noise, &moved));
    [0, 1].map(|at| here[at].iter().zip(&there[at]).map(|(a, b)| (a - b).abs()).collect())
}

#[test]
fn simplex_noise_and_cells_have_no_seams() {
    let step = vec3(0.6, 0.48, 0.64) * 0.002;
    assert!(changes(&Simplex::new(5), step).concat().iter().all(|&change| change < 0.002 * 8.0));
    assert!(changes(&Cells::new(5), step).concat().iter().all(|&change| change < 0.002 * 1.01));
}

#[test]
fn simplex_noise_is_as_rough_in_every_direction() {
    let steps = [Vec3::X, Vec3::Y, vec3(1.0, 1.0, 0.0), vec3(1.0, -1.0, 0.0)];
    let roughness =
        steps.map(|step| changes(&Simplex::new(6), step.normalize() * 0.01).map(|all| mean(&all)));
    for other in roughness {
        assert!(
            (0..2).all(|at| (other[at] / roughness[0][at] - 1.0).abs() < 0.06),
            "{roughness:?}"
        );
    }
}

#[test]
fn one_octave_is_the_noise_and_further_ones_add_detail_by_their_gain_and_lacunarity() {
    let (noise, points) = (Simplex::new(7), scattered(200, 40.0));
    let four = Octaves::new(noise, 4);
    for plain in [
        Octaves::new(noise, 0),
        Octaves::new(noise, 1),
        four.with_gain(0.0),
        four.with_gain(f32::NAN),
    ] {
        assert_eq!(in_both(&plain, &points), in_both(&noise, &points));
    }
    assert_eq!(Octaves::new(noise, 255), Octaves::new(noise, 24));
    let all =
        [four.with_gain(0.25), four, four.with_gain(0.8), four.with_gain(0.8).with_lacunarity(3.0)];
    assert!(all.map(|octaves| mean(&changes(&octaves, Vec3::X * 0.002)[0])).is_sorted());
    assert_ne!(four.at(Vec2::ZERO), 0.0);
}

#[test]
fn cell_noise_is_the_distance_to_the_nearest_site() {
    let cells = Cells::new(8);
    for point in scattered(500, 20.0) {
        let (flat, site) = (cells.nearest(point.truncate()), cells.nearest(point));
        assert_eq!(
            [cells.at(point.truncate()), cells.at(point)],
            [flat.distance, site.distance].map(|far| far.min(1.0))
        );
        assert!((site.position.distance(point) - site.distance).abs() < 1e-4);
        assert!(cells.at(flat.position) < 1e-4 && cells.at(site.position) < 1e-4);
        assert_eq!(cells.nearest(point.midpoint(site.position)).bits, site.bits);
        let other = cells.nearest(point + 0.4).position;
        assert!(other.distance(point) > site.distance - 1e-4);
    }
}

#[test]
fn with_no_jitter_each_site_is_in_the_middle_of_its_square() {
    let cells = Cells::new(8).with_jitter(0.0);
    assert_eq!(cells.nearest(vec2(-3.25, 7.75)).position, vec2(-3.5, 7.5));
    assert_eq!(cells.at(vec3(0.5, 1.5, -0.25)), 0.25);
    assert_eq!([cells.with_jitter(9.0), cells.with_jitter(f32::NAN)], [Cells::new(8), cells]);
}

#[test]
fn a_position_hash_is_that_of_the_square_which_holds_the_point() {
    let hash = PositionHash::new(9);
    let fraction = |bits: u32| (bits >> 8) as f32 / (1 << 24) as f32;
    for point in scattered(500, 5.0) {
        let cube = point.floor().as_ivec3();
        assert_eq!(hash.at(point), fraction(hash.bits_3d(cube)));
        assert_eq!(hash.at(point.truncate()), fraction(hash.bits_2d(cube.truncate())));
    }
}

#[test]
fn the_hashes_of_neighboring_and_mirrored_squares_are_unrelated() {
    let hash = PositionHash::new(0);
    let squares = || (1..100).flat_map(|y| (-100..0).map(move |x| ivec2(x, y)));
    let others: [fn(IVec2) -> IVec2; 4] =
        [|at| at + IVec2::X, |at| at + IVec2::Y, |at| -at, |at| ivec2(at.y, at.x)];
    for (other, shift) in others.into_iter().flat_map(|other| [(other, 0), (other, 30)]) {
        let two_bits = |at| (hash.bits_2d(at) >> shift & 3) as usize;
        assert_shares(&[1.0; 16], squares().map(|at| 4 * two_bits(at) + two_bits(other(at))));
    }
    let two_bits = |at: IVec3| (hash.bits_3d(at) & 3) as usize;
    assert_shares(
        &[1.0; 16],
        squares().map(|at| 4 * two_bits(at.extend(0)) + two_bits(at.extend(1))),
    );
}

#[test]
fn odd_octaves_keep_within_the_range() {
    for odd in [f32::NAN, f32::INFINITY, f32::MAX, -1e30, 0.0] {
        let noise = Octaves::new(Simplex::new(1), u8::MAX).with_lacunarity(odd).with_gain(odd);
        let values = in_both(&noise, &scattered(100, 1000.0)).concat();
        assert!(values.iter().all(|value| value.abs() <= 1.0), "{odd}");
    }
}

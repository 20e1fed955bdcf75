//! The public API, a module a topic.

mod golden;
mod in_a_world;
mod noise;
mod random;

fn mean(values: &[f32]) -> f64 {
    values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64
}

fn correlation(a: &[f32], b: &[f32]) -> f64 {
    let covariance = |a: &[f32], b: &[f32]| {
        let (mean_a, mean_b) = (mean(a), mean(b));
        a.iter()
            .zip(b)
            .map(|(&a, &b)| (f64::from(a) - mean_a) * (f64::from(b) - mean_b))
            .sum::<f64>()
    };
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
}

/// Each kind's count must be within four standard deviations of its share.
#[track_caller]
fn assert_shares(shares: &[f64], kinds: impl Iterator<Item = usize>) {
    let mut counts = vec![0.0; shares.len()];
    kinds.for_each(|kind| counts[kind] += 1.0);
    let per_share = counts.iter().sum::<f64>() / shares.iter().sum::<f64>();
    for (count, expected) in counts.iter().zip(shares.iter().map(|share| share * per_share)) {
        assert!((count - expected).abs() <= 4.0 * expected.sqrt(), "{counts:?} for {shares:?}");
    }
}

use super::OURS;

/// One library's figures, per unit of work.
#[derive(Clone, Debug)]
pub struct Series {
    /// The library's name.
    pub library: &'static str,
    /// A figure for each round.
    pub samples: Vec<f64>,
}

impl Series {
    /// The best sample, which is the figure least disturbed by other processes.
    pub fn minimum(&self) -> f64 {
        self.samples.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// The middle sample.
    pub fn median(&self) -> f64 {
        median(self.samples.clone())
    }
}

/// The figures of one workload.
#[derive(Clone, Debug)]
pub struct Results {
    /// The peers that count toward the ratio.
    pub against: &'static [&'static str],
    /// Every contender that ran.
    pub series: Vec<Series>,
}

/// The peer to beat.
#[derive(Clone, Copy, Debug)]
pub struct Verdict<'a> {
    /// The counted peer with the lowest ratio or, without ours, the lowest median.
    pub peer: &'a Series,
    /// Its [`ratio`](Results::ratio).
    pub ratio: Option<f64>,
}

impl Results {
    /// Our figures, if we ran.
    pub fn ours(&self) -> Option<&Series> {
        self.series.iter().find(|series| series.library == OURS)
    }

    /// Whether a library counts toward the ratio.
    pub fn counts(&self, series: &Series) -> bool {
        self.against.contains(&series.library)
    }

    /// The median over the rounds of their figure divided by ours. Above 1, ours is better.
    ///
    /// Dividing within a round cancels slow spells of the machine, which hit both alike.
    pub fn ratio(&self, theirs: &Series) -> Option<f64> {
        let rounds = theirs.samples.iter().zip(&self.ours()?.samples);
        Some(median(rounds.map(|(theirs, ours)| theirs / ours).collect()))
    }

    /// The peer to beat, if any that counts ran.
    pub fn verdict(&self) -> Option<Verdict<'_>> {
        let rank = |verdict: &Verdict| verdict.ratio.unwrap_or_else(|| verdict.peer.median());
        self.series
            .iter()
            .filter(|series| self.counts(series))
            .map(|peer| Verdict { peer, ratio: self.ratio(peer) })
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => f64::NAN,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(rows: &[(&'static str, [f64; 3])]) -> Option<(&'static str, Option<f64>)> {
        let series =
            rows.iter().map(|&(library, samples)| Series { library, samples: samples.into() });
        let results = Results { against: &["a", "b"], series: series.collect() };
        results.verdict().map(|verdict| (verdict.peer.library, verdict.ratio))
    }

    #[test]
    fn the_median_is_the_middle_value_or_between_the_middle_two() {
        assert_eq!(median(vec![9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![9.0, 1.0, 2.0, 4.0]), 3.0);
    }

    #[test]
    fn the_ratio_pairs_the_samples_of_a_round() {
        // The ratio of the medians would be 3.
        let rows = [(OURS, [1.0, 2.0, 10.0]), ("a", [2.0, 6.0, 20.0])];
        assert_eq!(verdict(&rows), Some(("a", Some(2.0))));
    }

    #[test]
    fn the_counted_peer_with_the_lowest_ratio_is_the_one_to_beat() {
        let rows = [("floor", [1.0; 3]), (OURS, [2.0; 3]), ("a", [8.0; 3]), ("b", [3.0; 3])];
        assert_eq!(verdict(&rows), Some(("b", Some(1.5))));
    }

    #[test]
    fn without_ours_there_is_a_fastest_peer_but_no_ratio() {
        assert_eq!(verdict(&[("a", [8.0; 3]), ("b", [3.0; 3])]), Some(("b", None)));
    }

    #[test]
    fn without_a_counted_peer_there_is_no_verdict() {
        assert_eq!(verdict(&[(OURS, [2.0; 3]), ("floor", [1.0; 3])]), None);
    }
}

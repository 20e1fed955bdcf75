//! A region's border.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::terrain::area::distance_to_segment;

/// The corners of a polygon on the map, in either direction. The last is joined to the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Border(pub Vec<DVec2>);

impl Border {
    /// Whether a point is inside. Where the polygon crosses itself, inside and outside alternate.
    pub fn contains(&self, at: DVec2) -> bool {
        let crosses = |&(from, to): &(DVec2, DVec2)| {
            (from.y > at.y) != (to.y > at.y)
                && at.x < from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// Zero inside, and elsewhere the distance to the nearest edge. An empty one is infinitely far.
    pub fn distance(&self, at: DVec2) -> f64 {
        let to_edges = self.edges().map(|(from, to)| distance_to_segment(at, from, to));
        if self.contains(at) { 0.0 } else { to_edges.fold(f64::INFINITY, f64::min) }
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }
}

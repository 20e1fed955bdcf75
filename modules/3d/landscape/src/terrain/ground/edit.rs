//! Reading and changing what a ground is made of, and finding where two differ.

use std::sync::Arc;

use warpweft_ecs::{Checksum, Inspect};

use super::{Feature, Footpath, Ground, Layers, Paint};
use crate::terrain::Area;

/// # Editing
/// A change leaves every clone as it was. [`Terrain::set_base`](crate::terrain::Terrain::set_base) shows it.
impl Ground {
    /// Its features, in the order in which they apply.
    pub fn features(&self) -> &[Feature] {
        &self.0.features
    }

    /// The same, to add to, change, reorder or take from.
    pub fn features_mut(&mut self) -> &mut Vec<Feature> {
        &mut self.layers_mut().features
    }

    /// Its paths.
    pub fn paths(&self) -> &[Footpath] {
        &self.0.paths
    }

    /// The same, to add to, change or take from.
    pub fn paths_mut(&mut self) -> &mut Vec<Footpath> {
        &mut self.layers_mut().paths
    }

    /// Its paint.
    pub fn paint(&self) -> &Paint {
        &self.0.paint
    }

    /// The same, to change.
    pub fn paint_mut(&mut self) -> &mut Paint {
        &mut self.layers_mut().paint
    }

    fn layers_mut(&mut self) -> &mut Layers {
        let layers = Arc::make_mut(&mut self.0);
        layers.lookup.take();
        layers
    }

    /// Where it has what the other lacks, and where the other has what it lacks. Outside those, the two
    /// are alike.
    pub(in crate::terrain) fn differences(&self, other: &Self) -> [Area; 2] {
        if Arc::ptr_eq(&self.0, &other.0) {
            return [Area::NOWHERE; 2];
        }
        let function = |ground: &Self| ground.0.function.as_ref().map(|it| Arc::as_ptr(it).addr());
        if self.paint() != other.paint() || function(self) != function(other) {
            return [Area::EVERYWHERE, Area::NOWHERE];
        }
        let features = unlike(self.features(), other.features(), Feature::area);
        let paths = unlike(self.paths(), other.paths(), Footpath::area);
        [0, 1].map(|side| features[side].union(paths[side]))
    }
}

/// For each list, the area of its items that are not in the same place in the other. Places count from the
/// start, or in a tail that the two share from the end, so one that is put in or taken out spares the rest.
fn unlike<T: PartialEq>(ours: &[T], theirs: &[T], area: fn(&T) -> Area) -> [Area; 2] {
    let tail = ours.iter().rev().zip(theirs.iter().rev()).take_while(|(a, b)| a == b).count();
    [(ours, theirs), (theirs, ours)].map(|(own, other)| {
        let [own, other] = [own, other].map(|list| &list[..list.len() - tail]);
        let changed = own.iter().enumerate().filter(|&(index, it)| other.get(index) != Some(it));
        changed.map(|(_, it)| area(it)).fold(Area::NOWHERE, Area::union)
    })
}

impl Inspect for Ground {
    fn checksum(&self, sum: &mut Checksum) {
        self.0.features.checksum(sum);
        self.0.paths.checksum(sum);
        self.0.paint.checksum(sum);
    }
}

//! A field of clouds that repeats, and how each of them looks from a place.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3, dvec2};
use warpweft_backend_api::{VertexFormat, VertexLayout};
use warpweft_procgen::Random;
use warpweft_runtime::math::{powf, smoothstep};

use super::cumulus::SHAPES;

/// The metres after which the field repeats. A cloud is gone by half of that, so none is seen to wrap.
pub(super) const PERIOD: f64 = 48_000.0;
/// There is a cloud in each cell of a grid with this side.
const SIDE: usize = 11;
const REACH: f32 = PERIOD as f32 / 2.0;

struct Cloud {
    place: DVec2,
    altitude: f32,
    /// Half its width, at 10 km.
    size: f32,
    shape: usize,
    is_mirrored: bool,
    /// The cover at which it has formed.
    rank: f32,
}

/// A cloud as the eye sees it: a card that faces the eye.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Card {
    /// From the eye to the middle of its base.
    pub(super) offset: Vec3,
    pub(super) half_width: f32,
    shape: f32,
    /// -1 if it is mirrored.
    hand: f32,
    /// It dissolves as this falls from 1 to 0.
    body: f32,
}

impl Card {
    pub(super) fn layout() -> VertexLayout {
        VertexLayout::per_instance()
            .with("cumulus_place", VertexFormat::Float4)
            .with("cumulus_form", VertexFormat::Float3)
    }
}

pub(super) struct CloudField(Vec<Cloud>);

impl CloudField {
    pub(super) fn new() -> Self {
        let mut random = Random::new(11);
        let cloud = |index: usize| {
            let cell = dvec2((index % SIDE) as f64, (index / SIDE) as f64);
            let within = dvec2(random.fraction().into(), random.fraction().into());
            Cloud {
                place: (cell + within) * PERIOD / SIDE as f64,
                altitude: random.within(1_300.0..2_100.0),
                size: 1_300.0 + 2_500.0 * random.fraction() * random.fraction().sqrt(),
                shape: index % SHAPES,
                is_mirrored: random.chance(0.5),
                rank: random.within(0.15..1.0),
            }
        };
        Self((0..SIDE * SIDE).map(cloud).collect())
    }

    /// Lists the cards from far to near, for an eye at a place in the field.
    pub(super) fn seen_from(&self, eye: DVec2, cover: f32, cards: &mut Vec<Card>) {
        cards.clear();
        cards.reserve(self.0.len());
        cards.extend(self.0.iter().filter_map(|cloud| cloud.card(eye, cover)));
        let distance = |card: &Card| card.offset.with_y(0.0).length_squared();
        cards.sort_unstable_by(|a, b| distance(b).total_cmp(&distance(a)));
    }
}

impl Cloud {
    /// Far clouds are larger than life and sink to the horizon. Near ones dissolve, since a card would be
    /// seen to spin as it passed overhead.
    fn card(&self, eye: DVec2, cover: f32) -> Option<Card> {
        let half = DVec2::splat(PERIOD / 2.0);
        let offset = ((self.place - eye + half).rem_euclid(half * 2.0) - half).as_vec2();
        let distance = offset.length();
        let body = smoothstep(self.rank - 0.15, self.rank, cover)
            * smoothstep(1_200.0, 2_600.0, distance)
            * smoothstep(REACH, 0.86 * REACH, distance);
        let height = self.altitude * (1.0 - 1.1 * (distance / REACH) * (distance / REACH));
        (body > 0.0).then(|| Card {
            offset: Vec3::new(offset.x, height, offset.y),
            half_width: self.size * powf(distance / 10_000.0, 1.15) * (0.6 + 0.4 * body),
            shape: self.shape as f32,
            hand: if self.is_mirrored { -1.0 } else { 1.0 },
            body,
        })
    }
}

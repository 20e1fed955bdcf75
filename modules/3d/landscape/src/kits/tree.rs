//! Trees: clusters of leaves are set out first, and a skeleton forks until it reaches each.

use serde::{Deserialize, Serialize};
use warpweft_assets::Vertex;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::math::{Vec3, Vec3Swizzles, smoothstep, vec3};

use super::Finish;
use super::foliage::{BOUGH, SPRAY};
use super::shape::{Point, Shape, around, circle};
use crate::Tint;

/// The outline of a tree's leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Crown {
    /// A dome of round clusters.
    Round,
    /// Tiers of drooping boughs.
    Cone,
}

/// A tree. The default is a broadleaf.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tree {
    /// Picks one of all such trees.
    #[default(0)]
    pub seed: u64,
    /// Its outline.
    #[default(Crown::Round)]
    pub crown: Crown,
    /// In metres.
    #[default(9.0)]
    #[range(0.2..=100.0)]
    pub height: f32,
    /// The crown's width, in metres.
    #[default(9.5)]
    #[range(0.2..=100.0)]
    pub width: f32,
    /// The trunk's radius, in metres. With 0 there is no wood.
    #[default(0.36)]
    #[range(0.0..=8.0)]
    pub trunk: f32,
    /// The share of the height that is under the crown.
    #[default(0.3)]
    #[range(0.0..=0.8)]
    pub bare: f32,
    /// How many clusters or tiers the crown has.
    #[default(13)]
    #[range(1..=64)]
    pub clusters: u32,
    /// How many cards of leaves each has.
    #[default(34)]
    #[range(4..=128)]
    pub cards: u32,
    /// The wood's colour.
    #[default(Tint(0x927f68))]
    pub bark: Tint,
    /// The colour of the top and outside of the crown.
    #[default(Tint(0x9bc954))]
    pub leaves: Tint,
    /// The colour of its inside.
    #[default(Tint(0x3a8352))]
    pub inside: Tint,
}

#[derive(Clone, Copy)]
struct Cluster {
    center: Vec3,
    radius: f32,
}

impl Tree {
    /// A tall, dark cone.
    pub fn conifer() -> Self {
        let shape = Self { height: 13.0, width: 6.2, trunk: 0.3, bare: 0.14, ..Self::default() };
        let (leaves, inside) = (Tint(0x72b25c), Tint(0x27634a));
        Self { crown: Crown::Cone, clusters: 9, cards: 26, leaves, inside, ..shape }
    }

    /// A low mound with no trunk.
    pub fn bush() -> Self {
        let shape = Self { height: 1.6, width: 2.6, trunk: 0.0, bare: 0.0, ..Self::default() };
        Self { clusters: 5, cards: 26, leaves: Tint(0x86bf4a), ..shape }
    }

    pub(super) fn build(&self) -> [(Finish, Shape); 2] {
        let (wood, leaves) = Default::default();
        let mut grower = Grower { tree: self, random: Random::new(self.seed), wood, leaves };
        match self.crown {
            Crown::Round => grower.dome(),
            Crown::Cone => grower.cone(),
        }
        let Grower { mut wood, mut leaves, .. } = grower;
        // One rule for wood and leaves, so that they lean together.
        for vertex in wood.vertices.iter_mut().chain(&mut leaves.vertices) {
            let up = (vertex.position[1] / self.height).clamp(0.0, 1.0);
            vertex.sway = up * up * (self.height / 8.0).min(1.0);
        }
        [(Finish::Bark, wood), (Finish::Leaves, leaves)]
    }
}

struct Grower<'a> {
    tree: &'a Tree,
    random: Random,
    wood: Shape,
    leaves: Shape,
}

impl Grower<'_> {
    fn dome(&mut self) {
        let Tree { height, width, bare, clusters, .. } = *self.tree;
        let depth = height * (1.0 - bare);
        let size = (width.min(depth * 1.5) * 0.6 / (clusters as f32).sqrt()).min(depth * 0.45);
        let heart = Vec3::Y * (height * bare + size * if bare > 0.0 { 0.9 } else { 0.4 });
        let reach = vec3(width / 2.0, height - heart.y, width / 2.0) - size * 0.95;
        let start = self.random.fraction();
        let cluster = |index: u32| {
            let up = 1.0 - index as f32 / (clusters as f32 - 0.5);
            let up = up * (0.45 + 0.55 * up);
            let turns = start + index as f32 * 0.382 + self.random.within::<f32>(-0.04..0.04);
            let out = around(turns) * (1.0 - up * up).sqrt() + Vec3::Y * up;
            let center = heart + out * reach.max(Vec3::ZERO) * self.random.within::<f32>(0.8..1.05);
            Cluster {
                center,
                radius: size * self.random.within::<f32>(0.8..1.15) * (1.0 + 0.25 * up),
            }
        };
        let mut clusters: Vec<_> = (0..clusters).map(cluster).collect();
        clusters.iter().for_each(|&cluster| self.cluster(cluster, heart));
        let fork = Vec3::Y * height * bare * 0.68 + around(start) * self.tree.trunk * 0.7;
        self.trunk(fork, 0.8);
        self.fork(fork, Vec3::Y, self.tree.trunk * 0.8, &mut clusters);
    }

    /// From flared roots up to `top`, where `taper` of the radius is left.
    fn trunk(&mut self, top: Vec3, taper: f32) {
        let radius = self.tree.trunk;
        let lean = around(self.random.fraction()) * radius * 0.35;
        let flare = (radius * 2.0).min(top.y * 0.3);
        self.limb(
            &[
                (Vec3::NEG_Y * radius * 2.5, radius * 2.1),
                (Vec3::ZERO, radius * 1.5),
                (Vec3::Y * flare, radius * 1.05),
                (top * 0.6 + lean, radius * (0.5 + taper / 2.0)),
                (top, radius * taper),
            ],
            8,
        );
    }

    /// Halves the clusters across their widest spread, and sends a limb towards each half.
    fn fork(&mut self, from: Vec3, heading: Vec3, radius: f32, clusters: &mut [Cluster]) {
        let mean = |of: &[Cluster]| of.iter().map(|it| it.center).sum::<Vec3>() / of.len() as f32;
        let middle = mean(clusters);
        let offsets = clusters.iter().map(|it| (it.center - middle).xz());
        let spread = offsets.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        clusters.sort_by(|a, b| a.center.xz().dot(spread).total_cmp(&b.center.xz().dot(spread)));
        let (left, right) = clusters.split_at_mut(clusters.len() / 2);
        for half in [left, right].into_iter().filter(|half| !half.is_empty()) {
            let is_twig = half.len() == 1;
            let to = from.lerp(mean(half), if is_twig { 1.0 } else { 0.5 });
            let bend = from + heading * from.distance(to) * 0.4;
            let end = radius * if is_twig { 0.25 } else { 0.66 };
            let steps = if is_twig { 2 } else { 3 };
            let spline = (0..=steps).map(|step| {
                let share = step as f32 / steps as f32;
                let center = from.lerp(bend, share).lerp(bend.lerp(to, share), share);
                (center, radius + (end - radius) * share.sqrt())
            });
            self.limb(&spline.collect::<Vec<_>>(), if is_twig { 4 } else { 6 });
            if !is_twig {
                self.fork(to, (to - bend).normalize_or(Vec3::Y), end, half);
            }
        }
    }

    fn limb(&mut self, path: &[(Vec3, f32)], sides: usize) {
        if self.tree.trunk > 0.0 {
            let (bark, random) = (self.tree.bark.rgb(), &mut self.random);
            self.wood.tube(path, sides, |_, side| {
                bark * (random.within::<f32>(0.9..1.05) - 0.1 * (side % 2) as f32)
            });
        }
    }

    fn shade(&self, light: f32) -> Vec3 {
        self.tree.inside.rgb().lerp(self.tree.leaves.rgb(), light.clamp(0.0, 1.0))
    }

    /// A dark core that no sky shows through, under a shell of cards that are lit as one ball.
    fn cluster(&mut self, Cluster { center, radius }: Cluster, heart: Vec3) {
        let radii = vec3(1.08, 0.74, 1.08) * radius;
        let normal_at = |place: Vec3| {
            let (own, crown) = ((place - center).normalize_or_zero(), place - heart);
            (own + crown.normalize_or_zero() * 0.5 + Vec3::Y * 0.1).normalize_or(Vec3::Y)
        };
        let core = self.shade(0.1);
        for vertex in self.leaves.ball(center, radii * 0.6, 3, core) {
            vertex.normal = normal_at(vertex.position.into()).into();
        }
        let (cards, mood) = (self.tree.cards, self.random.within::<f32>(-0.1..0.1));
        for index in 0..cards {
            let up = 1.0 - 1.85 * (index as f32 + 0.5) / cards as f32;
            let out = around(index as f32 * 0.382 + mood * 5.0) * (1.0 - up * up).sqrt();
            let out = out + Vec3::Y * up;
            let middle = center + out * radii * self.random.within::<f32>(0.62..0.9);
            let facing = (out + self.random.direction_3d() * 0.75).normalize_or(out);
            let ((a, b), roll) = (facing.any_orthonormal_pair(), circle(self.random.fraction()));
            let right = (a * roll.x + b * roll.y) * radius * self.random.within::<f32>(0.46..0.6);
            let (top, mood) = (facing.cross(right), mood + self.random.within::<f32>(-0.07..0.07));
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
                let place = middle + right * x + top * y;
                let normal = normal_at(place);
                let light = 0.8 * smoothstep(-0.55, 0.8, (place - center).y / radius)
                    + 0.25 * place.y / self.tree.height;
                let uv = [SPRAY[usize::from(x > 0.0)], 0.5 - y / 2.0];
                Vertex { uv, ..Point(place, self.shade(light + mood)).vertex(normal) }
            });
            self.leaves.fan(corners);
        }
    }

    fn cone(&mut self) {
        let Tree { height, width, bare, clusters: tiers, cards, .. } = *self.tree;
        self.trunk(Vec3::Y * height * 0.85, 0.15);
        let step = height * (1.0 - bare) / (tiers as f32 + 0.9);
        for tier in 0..tiers {
            let down = (tier as f32 + 1.0) / tiers as f32;
            let radius = width / 2.0 * (0.1 + 0.9 * down) * self.random.within::<f32>(0.92..1.06);
            let apex = Vec3::Y * (height - step * tier as f32 * (0.8 + 0.2 * down));
            let drop = step * (1.45 + 0.45 * down);
            let core = self.shade(0.05);
            self.leaves.loft(3, 7, |section, side| {
                let (out, down) = [(0.0, 0.6), (0.55, 0.75), (0.0, 0.05)][section];
                Point(apex + around(side as f32 / 7.0) * radius * out - Vec3::Y * drop * down, core)
            });
            let boughs = (cards as f32 * (0.35 + 0.65 * down)).ceil();
            for index in 0..boughs as u32 {
                let out = around((index as f32 + self.random.fraction()) / boughs);
                let reach = self.random.within::<f32>(0.8..1.15);
                let tip =
                    out * radius * reach - Vec3::Y * drop * self.random.within::<f32>(0.75..1.05);
                self.bough(apex, tip, out, 0.3 * radius + 0.1 * step);
            }
        }
    }

    /// A card that sags from the trunk and lifts again at its tip.
    fn bough(&mut self, root: Vec3, reach: Vec3, out: Vec3, half_width: f32) {
        let roll = Vec3::Y * self.random.within::<f32>(-0.45..0.45);
        let right = (Vec3::Y.cross(out) + roll) * half_width;
        let mood = self.random.within::<f32>(-0.1..0.1);
        let corner = |along: f32, side: usize| {
            let sag = Vec3::Y * reach.y * 0.5 * along * (1.0 - along);
            let across =
                right * (side as f32 * 2.0 - 1.0) * (0.3 + 0.7 * smoothstep(0.0, 0.5, along));
            let place = root + reach * along + sag + across;
            let normal = (place.with_y(0.0).normalize_or(out) + out) / 2.0 + Vec3::Y * 0.65;
            let color = self.shade(along * along * 1.1 + mood);
            Vertex { uv: [BOUGH[side], along], ..Point(place, color).vertex(normal) }
        };
        let quads = [(0.0, 0.5), (0.5, 1.0)]
            .map(|(high, low)| [corner(low, 0), corner(low, 1), corner(high, 1), corner(high, 0)]);
        quads.into_iter().for_each(|quad| self.leaves.fan(quad));
    }
}

//! Sprites that come apart into rising pixels.

use glam::{Affine2, IVec2, Vec2, vec2};
use warpweft_assets::{Assets, Image};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::OutOfRange;
use warpweft_runtime::math::clamp;
use warpweft_runtime::{Clock, Module, Setup, When};
use warpweft_stage::{Color, Layer, Rect, Sprite};

use super::add_drawing;
use super::picture::Picture;
use super::playing::Playing;
use super::surface::{Area, Studio, Surface, overlap};
use crate::PixelError;

/// Gives a world its [`Evaporations`], unless it has them, and plays them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EvaporationModule;

impl Module for EvaporationModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().init_resource::<Evaporations>();
        setup.add_system(When::Timers, age.named("evaporation: age"));
        add_drawing(setup, draw.named("evaporation"))
    }
}

/// How a sprite evaporates. Its pixels let go from the top down, rise and pale.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaporation {
    /// The seconds until the last pixel has let go, up to 60. The default is 0.6.
    pub sweep: f32,
    /// The most seconds for which a pixel then lasts, up to 60. The default is 0.6.
    pub life: f32,
    /// The most that it rises, up to 512 pixels. The default is 28.
    pub rise: f32,
    /// The most that it drifts to either side, up to 512 pixels. The default is 5.
    pub drift: f32,
    /// The two colours that it turns to after its own. The defaults are a pale lilac and white.
    pub pale: [Color; 2],
    /// Its depth in the world layer. At the default of 0 it is sorted among sprites, by the y of its place.
    pub depth: f32,
}

impl Default for Evaporation {
    fn default() -> Self {
        let pale = [0xc9c2f0, 0xffffff].map(Color::hex);
        Self { sweep: 0.6, life: 0.6, rise: 28.0, drift: 5.0, pale, depth: 0.0 }
    }
}

/// The sprites that are evaporating.
#[options]
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct Evaporations {
    /// Each sprite gets a stream of this.
    pub random: Random,
    /// The most pixels that rise, over all the sprites. Those past it vanish as they let go. The default
    /// is 2,048.
    pub budget: usize,
    /// The most sprites at once. One more ends the oldest. The default is 64.
    pub limit: usize,
    playing: Playing<Cloud>,
    /// Kept for their memory.
    spare: Vec<Vec<Mote>>,
}

impl Default for Evaporations {
    fn default() -> Self {
        let (playing, spare) = Default::default();
        Self { random: Random::new(0), budget: 2048, limit: 64, playing, spare }
    }
}

#[derive(Clone, Debug)]
struct Cloud {
    motes: Vec<Mote>,
    /// How many of them rise.
    rising: usize,
    /// All that they can reach.
    bounds: Rect,
    y: f32,
    how: Evaporation,
}

#[derive(Clone, Copy, Debug)]
struct Mote {
    /// The middle of its pixel.
    home: Vec2,
    color: Color,
    /// When it lets go.
    delay: f32,
    /// With none, it does not rise.
    life: f32,
    flight: Vec2,
}

impl Evaporations {
    /// Copies a sprite's pixels as they are drawn at `place`, such as its entity's
    /// `WorldTransform2d::affine`, and starts them evaporating. Hide or despawn the sprite itself.
    ///
    /// # Errors
    /// If it shows nothing of an image, its image has not loaded, or it is drawn over 512 pixels long.
    pub fn start(
        &mut self,
        sprite: &Sprite,
        place: Affine2,
        how: Evaporation,
        assets: &Assets,
    ) -> Result<(), PixelError> {
        let handle = sprite.image.as_ref().ok_or(PixelError::NoPicture)?;
        let image =
            assets.get(handle).ok_or_else(|| PixelError::NotLoaded(handle.path().into()))?;
        let picture = Picture::of(sprite, image, place).ok_or(PixelError::NoPicture)?;
        OutOfRange::check(
            "longer side of a sprite",
            picture.bounds.size().max_element(),
            0.0..=512.0,
        )?;

        let [sweep, life] = [how.sweep, how.life].map(|seconds| clamp(seconds, 0.0, 60.0));
        let [rise, drift] = [how.rise, how.drift].map(|pixels| clamp(pixels, 0.0, 512.0));
        let how = Evaporation { sweep, life, rise, drift, ..how };
        let mut motes = self.spare.pop().unwrap_or_default();
        motes.clear();
        motes.extend(pixels(&picture, image, sprite.color));

        let rising = motes.len().min(self.budget.saturating_sub(self.rising()));
        how.plan(&mut motes, rising, &mut self.random.stream(self.playing.started()));
        let Rect { min, max } = picture.bounds;
        let bounds = Rect { min: min - vec2(drift, rise), max: max + vec2(drift, 0.0) };
        let cloud = Cloud { motes, rising, bounds, y: place.translation.y, how };
        self.playing.start(cloud, sweep + life, self.limit);
        Ok(())
    }

    /// How many sprites are evaporating.
    pub fn len(&self) -> usize {
        self.playing.all().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How much of the budget they have taken.
    pub fn rising(&self) -> usize {
        self.playing.all().iter().map(|timed| timed.effect.rising).sum()
    }
}

/// A mote at rest for each pixel of the layer that a picture covers, in rows from the top.
fn pixels(picture: &Picture, image: &Image, tint: Color) -> impl Iterator<Item = Mote> {
    let (area, to_picture) = (Area::covering(picture.bounds), picture.to_layer.inverse());
    (0..area.size.element_product()).filter_map(move |index| {
        let (x, y) = (index % area.size.x, index / area.size.x);
        let home = area.min.as_vec2() + vec2(x as f32, y as f32) + 0.5;
        let (own, tint) =
            (picture.pixel(image, to_picture.transform_point2(home))?, <[u8; 4]>::from(tint));
        let tinted = |at: usize| ((u16::from(own[at]) * u16::from(tint[at]) + 127) / 255) as u8;
        let color = Color::from(std::array::from_fn(tinted));
        (color.a > 0).then_some(Mote { home, color, delay: 0.0, life: 0.0, flight: Vec2::ZERO })
    })
}

impl Evaporation {
    /// Says when each mote lets go, and picks exactly `rising` of them, evenly, to rise.
    fn plan(&self, motes: &mut [Mote], mut rising: usize, random: &mut Random) {
        /// The share of the sweep by which the edge is ragged.
        const RAGGED: f32 = 0.14;
        let Some((first, last)) = motes.first().zip(motes.last()) else { return };
        let (top, height) = (first.home.y, last.home.y - first.home.y + 1.0);
        for (left, mote) in (1..motes.len() + 1).rev().zip(motes) {
            let down = (mote.home.y - top + 1.0) / height;
            mote.delay = self.sweep * (down * (1.0 - RAGGED) + RAGGED * random.fraction());
            if random.within(0..left) < rising {
                rising -= 1;
                // Most are brief, so that the cloud thins out as it climbs.
                let roll = random.fraction();
                let lasting = 0.08 + 0.92 * (roll * roll * roll);
                mote.life = self.life * lasting;
                mote.flight = vec2(self.drift * random.within(-1.0..1.0_f32), -self.rise) * lasting;
            }
        }
    }
}

fn age(mut evaporations: ResMut<Evaporations>, clock: Outside<Clock>) {
    let Evaporations { playing, spare, .. } = &mut *evaporations;
    playing.advance(clock.delta(), |cloud| spare.push(cloud.motes));
}

fn draw(evaporations: Res<Evaporations>, mut studio: Studio, mut surfaces: Scratch<Vec<Surface>>) {
    /// The share of the sweep for which a pixel glows before it lets go, and so marks the edge.
    const EDGE: f32 = 0.06;

    let (visible, is_reduced) = (studio.visible(Layer::World), studio.settings.reduced_effects);
    let one_in = if is_reduced { 4 } else { 1 };
    let seen =
        evaporations.playing.all().iter().filter(|timed| overlap(timed.effect.bounds, visible));
    for (index, timed) in seen.enumerate() {
        if index == surfaces.len() {
            surfaces.push(Surface::default());
        }
        let (Cloud { motes, bounds, y, how, .. }, age) = (&timed.effect, timed.age as f32);
        let mut brush =
            surfaces[index].brush(Area::covering(*bounds), IVec2::ZERO, &mut studio.assets);
        for mote in motes.iter().filter(|mote| age < mote.delay) {
            let is_at_edge = !is_reduced && mote.delay - age < EDGE * how.sweep;
            brush.pixel(mote.home, if is_at_edge { how.pale[0] } else { mote.color });
        }
        for mote in motes.iter().filter(|mote| mote.life > 0.0).step_by(one_in) {
            let progress = (age - mote.delay) / mote.life;
            if (0.0..1.0).contains(&progress) {
                let color =
                    [mote.color, how.pale[0], how.pale[1]][((progress * 3.0) as usize).min(2)];
                brush.pixel(mote.home + mote.flight * progress, color);
            }
        }
        surfaces[index].show(studio.canvas.pen(Layer::World).with_depth(how.depth).with_y(*y));
    }
}

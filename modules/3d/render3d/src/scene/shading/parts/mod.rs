//! The parts and the materials that come with the renderer.

use glam::Vec3;
use warpweft_assets::{Handle, Image};

use crate::{Material, Outline, ShaderPart};

/// # Built in
/// Change a value with [`with_uniform`](Self::with_uniform).
impl ShaderPart {
    /// The sun through the ramp, the light of the sky and the ground, and point lights.
    pub fn toon() -> Self {
        Self::new("toon").with_fragment(include_str!("toon.frag"))
    }

    /// A bright edge on the lit side: `(1 - N·V)^4` of the sun's light, times `rim_tint.rgb`.
    pub fn rim() -> Self {
        Self::new("rim").with_fragment(include_str!("rim.frag")).with_uniform("rim_tint", [0.5; 4])
    }

    /// Multiplies the surface by an image, and cuts it out where the opacity is under `picture_cut.x`.
    pub fn picture(image: Handle<Image>) -> Self {
        Self::new("picture")
            .with_fragment(include_str!("picture.frag"))
            .with_image("picture_image", image)
            .with_uniform("picture_cut", [0.0; 4])
    }

    /// Carved stone, in place of [`toon`](Self::toon): the ramped sun, a Fresnel `glow`, and an `emission`
    /// from the vertices whose alpha is low. They are `stone_glow` and `stone_emission`.
    pub fn stone(glow: Vec3, emission: Vec3) -> Self {
        Self::new("stone")
            .with_fragment(include_str!("stone.frag"))
            .with_uniform("stone_glow", glow.extend(0.0))
            .with_uniform("stone_emission", emission.extend(0.0))
    }

    /// Leans a whole thing downwind by its vertices' sway. `wind_lean.x` is the metres for each metre a
    /// second, at a sway of 1. A mesh's box allows for a metre.
    pub fn wind() -> Self {
        Self::new("wind")
            .with_vertex(include_str!("wind.vert"))
            .with_uniform("wind_lean", [0.05, 0.0, 0.0, 0.0])
            .with_animated(true)
    }

    /// A card that is cut out by an image, flutters, and lets the sun through. `leaf_look` is the metres
    /// of flutter in a fresh wind, the opacity of the cut, and how much light comes through.
    pub fn leaf(card: Handle<Image>) -> Self {
        Self::new("leaf")
            .with_vertex(include_str!("leaf.vert"))
            .with_fragment(include_str!("leaf.frag"))
            .with_image("leaf_card", card)
            .with_uniform("leaf_look", [0.06, 0.5, 0.6, 0.0])
            .with_animated(true)
    }

    /// The [`Lighting`](crate::Lighting)'s gradient, with a sun, a moon and stars, for a
    /// [background](crate::DrawOrder::Background). `sky_sun` and `sky_moon` are a direction and a radius in
    /// radians, and `sky_stars` is an axis and a turn about it. `sky_sun_color`, `sky_moon_color` and
    /// `sky_star_color` are their light, which starts black.
    pub fn sky() -> Self {
        let part = Self::new("sky").with_fragment(include_str!("sky.frag"));
        let placed = ["sky_sun", "sky_moon", "sky_stars"].map(|name| (name, [0.0, 1.0, 0.0, 0.03]));
        let lit =
            ["sky_sun_color", "sky_moon_color", "sky_star_color"].map(|name| (name, [0.0; 4]));
        placed
            .into_iter()
            .chain(lit)
            .fold(part, |part, (name, value)| part.with_uniform(name, value))
    }

    /// Level water, from above or below, for a [refracting](crate::DrawOrder::Refracting) material.
    /// `water_shallows` is a colour and the metres of depth over which it turns to that of `water_deep`,
    /// whose `w` is how well it mirrors. `water_look` is the strength of ripples, the depth of foam, and
    /// the strengths of glints and caustics.
    pub fn water() -> Self {
        Self::new("water")
            .with_fragment(include_str!("water.frag"))
            .with_uniform("water_shallows", [0.06, 0.56, 0.5, 6.0])
            .with_uniform("water_deep", [0.008, 0.15, 0.3, 0.8])
            .with_uniform("water_look", [1.0, 0.16, 2.0, 1.0])
    }
}

/// # Built in
impl Material {
    /// Toon shading, a rim and an outline.
    pub fn toon() -> Self {
        Self::new([ShaderPart::toon(), ShaderPart::rim()]).with_outline(Outline::default())
    }

    /// [Stone](ShaderPart::stone), with no outline.
    pub fn stone(glow: Vec3, emission: Vec3) -> Self {
        Self::new([ShaderPart::stone(glow, emission)])
    }

    /// Two-sided [leaves](ShaderPart::leaf) that lean in the wind.
    pub fn leaf(card: Handle<Image>) -> Self {
        Self::new([ShaderPart::wind(), ShaderPart::leaf(card), ShaderPart::toon()])
            .with_two_sided(true)
    }
}

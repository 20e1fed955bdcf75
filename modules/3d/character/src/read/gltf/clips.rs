//! Animations.

use std::collections::BTreeMap;
use std::ops::Range;

use gltf::json::animation::{Interpolation, Property};
use gltf::json::validation::Checked::{Invalid, Valid};
use warpweft_assets::LoadError;

use super::document::{Document, fault, item, known};
use crate::ModelClip;
use crate::model::{Channel, Curve, Target};

pub(super) fn read(
    document: &Document,
    morphs_of_nodes: &BTreeMap<usize, Range<usize>>,
) -> Result<Vec<ModelClip>, LoadError> {
    let clips = document.root.animations.iter().enumerate().map(|(index, animation)| {
        let mut channels = Vec::new();
        for (number, channel) in animation.channels.iter().enumerate() {
            let field = format_args!("animations[{index}].channels[{number}]");
            let Some(node) = channel.target.node else { continue };
            item(&document.root.nodes, node, format_args!("{field}.target.node"))?;
            let node = node.value();
            let (target, width, element) = match (channel.target.path, morphs_of_nodes.get(&node)) {
                (Valid(Property::Translation), _) => (Target::Position(node), 3, 3),
                (Valid(Property::Rotation), _) => (Target::Rotation(node), 4, 4),
                (Valid(Property::Scale), _) => (Target::Scale(node), 3, 3),
                (Valid(Property::MorphTargetWeights), Some(morphs)) if !morphs.is_empty() => {
                    (Target::Morphs(morphs.start), morphs.len(), 1)
                }
                (Valid(Property::MorphTargetWeights) | Invalid, _) => continue,
            };

            let sampler =
                item(&animation.samplers, channel.sampler, format_args!("{field}.sampler"))?;
            let field = format_args!("animations[{index}].samplers[{}]", channel.sampler);
            let (curve, values_a_key) =
                match known(sampler.interpolation, format_args!("{field}.interpolation"))? {
                    Interpolation::Step => (Curve::Step, 1),
                    Interpolation::Linear => (Curve::Linear, 1),
                    Interpolation::CubicSpline => (Curve::Cubic, 3),
                };
            let (times, _) =
                document.numbers(sampler.input, &[1], format_args!("{field}.input"))?;
            let (values, _) =
                document.numbers(sampler.output, &[element], format_args!("{field}.output"))?;
            if times.is_empty() || !times.is_sorted() {
                return Err(fault(field, "it needs a key, and its times must not fall"));
            }
            let needed = times.len().saturating_mul(width * values_a_key);
            if values.len() != needed {
                let cause =
                    format_args!("its keys need {needed} numbers, and it has {}", values.len());
                return Err(fault(field, cause));
            }
            channels.push(Channel { target, curve, times, values, width });
        }
        Ok(ModelClip::new(animation.name.clone().unwrap_or_default(), channels))
    });
    clips.collect()
}
